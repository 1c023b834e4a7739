package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.tuple;

import org.jspecify.annotations.Nullable;

/** {@code gap}. Its state is the times of the oldest and newest match, and their measure. */
public final class Chain extends Modifier {
  private final long gap;

  public Chain(Measure inner, long gap) {
    super(inner);
    this.gap = gap;
  }

  @Override
  public @Nullable Object add(@Nullable Object state, Match match, Moment moment) {
    long oldest = state == null ? match.time() : longPart(state, 0);
    long newest = state == null ? match.time() : longPart(state, 1);
    if (oldest - match.time() > gap) {
      return state;
    }
    return tuple(
        Math.min(oldest, match.time()),
        Math.max(newest, match.time()),
        inner.add(measured(state), match, moment));
  }

  @Override
  public long expiry(Object state) {
    Object measured = measured(state);
    return Math.min(
        longPart(state, 1) + gap + 1, measured == null ? Long.MAX_VALUE : inner.expiry(measured));
  }

  @Override
  public @Nullable Object advance(Object state, Moment moment) {
    Object measured = measured(state);
    if (moment.now() - longPart(state, 1) > gap) {
      return emptied(state, false, moment);
    }
    return measured == null || inner.expiry(measured) > moment.now()
        ? state
        : tuple(longPart(state, 0), longPart(state, 1), inner.advance(measured, moment));
  }
}
