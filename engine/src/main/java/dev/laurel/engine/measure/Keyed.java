package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.expression.ValueType;
import dev.laurel.engine.expression.Variable;
import dev.laurel.engine.state.Numbers;
import dev.laurel.engine.state.Table;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code by} and {@code each}. With a few keys the state is a table of their states, which is read
 * whole. With more it also holds a summary of their values and a table of when each next expires,
 * so that an event reads only its own key.
 */
public final class Keyed implements Measure {
  private static final int FEW_KEYS = 8;

  private final Measure inner;
  private final @Nullable Expression each;
  private final boolean least;
  private final boolean doubleKeys;
  private final boolean readsMoment;

  /** Without {@code each}, the stat is the greatest key's or, if {@code least}, the least. */
  public Keyed(Measure inner, ValueType keyType, @Nullable Expression each, boolean least) {
    doubleKeys = keyType.equals(ValueType.DOUBLE);
    this.inner = inner;
    this.each = each;
    this.least = least;
    readsMoment =
        inner.readsMoment()
            || (each != null && (each.readsStats() || each.reads(Variable::ofEvent)));
  }

  @Override
  public @Nullable Object term(Frame frame) {
    return inner.term(frame);
  }

  @Override
  public boolean fractional() {
    return each == null
        ? inner.fractional()
        : !each.type().equals(ValueType.INT) && !each.type().equals(ValueType.BOOL);
  }

  @Override
  public boolean readsMoment() {
    return readsMoment;
  }

  @Override
  public boolean forgets() {
    return true;
  }

  @Override
  public @Nullable Object add(@Nullable Object state, Match match, Moment moment) {
    return change(
        state,
        requireNonNull(match.key()),
        moment,
        held -> {
          Object added = inner.add(held, match, moment);
          return added == null ? null : inner.advance(added, moment);
        });
  }

  @Override
  public @Nullable Object bank(@Nullable Object state, @Nullable Object key, Moment moment) {
    return change(state, requireNonNull(key), moment, held -> inner.bank(held, key, moment));
  }

  @Override
  public @Nullable Object forget(Object state, Object key, Moment moment) {
    return change(
        state, key, moment, held -> held == null ? null : inner.emptied(held, false, moment));
  }

  @Override
  public @Nullable Object advance(Object state, Moment moment) {
    boolean few = state instanceof Table;
    Table order = few ? keys(state) : part(state, 2, Table.class);
    Object next = state;
    for (var e = order.first(); e != null && next != null; e = order.after(e.key())) {
      if ((few ? inner.expiry(e.value()) : longPart(e.key(), 0)) <= moment.now()) {
        Object key = few ? e.key() : part(e.key(), 1, Object.class);
        next = change(next, key, moment, held -> inner.advance(requireNonNull(held), moment));
      } else if (!few) {
        break;
      }
    }
    return next;
  }

  @Override
  public @Nullable Number at(@Nullable Object state, Object key, Moment moment) {
    return inner.value(state == null ? null : keys(state).get(key), moment);
  }

  @Override
  public @Nullable Number value(@Nullable Object state, Moment moment) {
    Number[] value = {each == null ? null : 0L};
    if (state instanceof List<?> && !readsMoment) {
      Object summary = part(state, 1, Object.class);
      value[0] = summary instanceof Table counts ? Extreme.best(counts, least) : (Number) summary;
    } else if (state != null) {
      keys(state).forEach((key, held) -> value[0] = combine(value[0], share(key, held, moment)));
    }
    if (value[0] == null) {
      return inner.value(null, moment);
    }
    return each == null ? value[0] : Numbers.narrowed(value[0], fractional());
  }

  private @Nullable Number combine(@Nullable Number soFar, @Nullable Number share) {
    if (each == null) {
      return Extreme.better(soFar, share, least);
    }
    return Numbers.exactPlus(requireNonNull(soFar), requireNonNull(share));
  }

  /** What one key brings to the stat: its measure, or its {@code each} term. */
  private @Nullable Number share(Object key, Object held, Moment moment) {
    Number value = inner.value(held, moment);
    value = value == null ? null : Numbers.rounded(value);
    if (each == null) {
      return value;
    }
    // A whole double is kept as an int, but the term was checked for a double.
    Object typed = doubleKeys && key instanceof Long whole ? (Object) whole.doubleValue() : key;
    Object term = moment.frame().each(each, typed, value);
    return term instanceof Number number ? number : Long.valueOf(Boolean.TRUE.equals(term) ? 1 : 0);
  }

  private @Nullable Object change(
      @Nullable Object state,
      Object key,
      Moment moment,
      Function<@Nullable Object, @Nullable Object> edit) {
    Table keys = state == null ? moment.newTable() : keys(state);
    Object held = keys.get(key);
    Object next = state instanceof List<?> ? index(state, key, held, -1, moment) : keys;
    Object edited = edit.apply(held);
    keys.put(key, edited);
    LimitException.check(keys.size(), "keys");
    if (keys.isEmpty()) {
      moment.discard(next);
      return null;
    }
    if (next instanceof List<?>) {
      return index(next, key, edited, 1, moment);
    }
    if (keys.size() > FEW_KEYS) {
      next = tuple(keys, each == null ? moment.newTable() : 0L, moment.newTable());
      for (var e = keys.first(); e != null; e = keys.after(e.key())) {
        next = index(next, e.key(), e.value(), 1, moment);
      }
    }
    return next;
  }

  /** Enters a key's state in the summary and the expiries or, with a sign of -1, takes it out. */
  private Object index(Object state, Object key, @Nullable Object held, int sign, Moment moment) {
    if (held == null) {
      return state;
    }
    Table expiries = part(state, 2, Table.class);
    long expiry = inner.expiry(held);
    if (expiry != Long.MAX_VALUE) {
      expiries.tally(tuple(expiry, key), sign);
    }
    Number share = readsMoment ? null : share(key, held, moment);
    if (share == null) {
      return state;
    }
    if (part(state, 1) instanceof Table counts) {
      counts.tally(share, sign);
      return state;
    }
    Number total = part(state, 1, Number.class);
    return tuple(
        keys(state),
        sign > 0 ? Numbers.exactPlus(total, share) : Numbers.exactMinus(total, share),
        expiries);
  }

  private static Table keys(Object state) {
    return state instanceof Table keys ? keys : part(state, 0, Table.class);
  }
}
