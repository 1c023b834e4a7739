package dev.laurel.engine.measure;

import dev.laurel.engine.expression.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A measure around another. Its state is a tuple whose last part is the inner measure's state. */
abstract class Modifier implements Measure {
  final Measure inner;

  Modifier(Measure inner) {
    this.inner = inner;
  }

  static @Nullable Object measured(@Nullable Object state) {
    return state instanceof List<?> parts ? parts.get(parts.size() - 1) : null;
  }

  @Override
  public final @Nullable Object term(Frame frame) {
    return inner.term(frame);
  }

  @Override
  public final @Nullable Number value(@Nullable Object state, Moment moment) {
    return inner.value(measured(state), moment);
  }

  @Override
  public final @Nullable Number at(@Nullable Object state, Object key, Moment moment) {
    return inner.at(measured(state), key, moment);
  }

  @Override
  public final List<Object> missing(@Nullable Object state) {
    return inner.missing(measured(state));
  }

  @Override
  public final boolean fractional() {
    return inner.fractional();
  }

  @Override
  public final boolean readsMoment() {
    return inner.readsMoment();
  }
}
