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
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code by} and {@code each}. With a few keys the state is a table of their states, which is read
 * whole. With more it also holds a summary of their values and a table of when each next expires,
 * so that an event reads only its own key.
 *
 * <p>A streak's value depends on the event's period. So its summary is of one period, the newest,
 * which the state names, and a key expires when its run ends. An event of another period reads the
 * keys that have not expired by then.
 */
public final class Keyed implements Measure {
  private static final int FEW_KEYS = 8;

  private final Measure inner;
  private final @Nullable Expression each;
  private final boolean least;
  private final boolean doubleKeys;
  private final boolean readsMoment;
  private final boolean summarised;
  private final @Nullable Streak streak;

  /** Without {@code each}, the stat is the greatest key's or, if {@code least}, the least. */
  public Keyed(Measure inner, ValueType keyType, @Nullable Expression each, boolean least) {
    doubleKeys = keyType.equals(ValueType.DOUBLE);
    this.inner = inner;
    this.each = each;
    this.least = least;
    boolean eachReadsMoment = each != null && (each.readsStats() || each.reads(Variable::ofEvent));
    readsMoment = inner.readsMoment() || eachReadsMoment;
    streak = !eachReadsMoment && inner instanceof Streak periods ? periods : null;
    summarised = !readsMoment || streak != null;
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
    if (state instanceof List<?>
        && streak != null
        && (streak.periodOf(moment) != period(state) || streak.isEarly(moment))) {
      value[0] = inAnotherPeriod(state, streak, moment);
    } else if (state instanceof List<?> && summarised) {
      Object summary = part(state, 1, Object.class);
      value[0] = summary instanceof Table counts ? Extreme.best(counts, least) : (Number) summary;
    } else if (state != null) {
      keys(state)
          .forEach(
              (key, held) ->
                  value[0] = combine(value[0], share(key, inner.value(held, moment), moment)));
    }
    if (value[0] == null) {
      return inner.value(null, moment);
    }
    return each == null ? value[0] : Numbers.narrowed(value[0], fractional());
  }

  private @Nullable Number inAnotherPeriod(Object state, Streak runs, Moment moment) {
    long asked = runs.periodOf(moment) - (runs.isEarly(moment) ? 1 : 0);
    Number value = each == null ? null : part(state, 1, Number.class);
    for (Table.Entry key : ending(state, Math.min(asked, period(state)), Long.MAX_VALUE)) {
      var held = (Table) key.value();
      if (each != null) {
        Number summed = share(key.key(), runs.runIn(held, period(state)), moment);
        value = Numbers.exactMinus(requireNonNull(value), requireNonNull(summed));
      }
      value = combine(value, share(key.key(), runs.value(held, moment), moment));
    }
    return value;
  }

  /** Moves a streak's summary on to the event's period, if that is newer. */
  private Object turned(Object state, Streak runs, Moment moment) {
    long from = period(state);
    long to = runs.periodOf(moment);
    if (to <= from) {
      return state;
    }
    Object next = state;
    // No key has anything in a later period, so only the runs that end are changed.
    for (Table.Entry key : ending(state, from, to)) {
      next = summarise(next, share(key.key(), runs.runIn((Table) key.value(), from), moment), -1);
      next = summarise(next, share(key.key(), 0L, moment), 1);
    }
    return with(next, 3, to);
  }

  /**
   * The keys whose runs last until one period or later, but not until another. With their states.
   */
  private static List<Table.Entry> ending(Object state, long from, long to) {
    Table expiries = part(state, 2, Table.class);
    var lasting = new ArrayList<Table.Entry>();
    for (var e = expiries.ceiling(tuple(from));
        e != null && longPart(e.key(), 0) < to;
        e = expiries.after(e.key())) {
      Object key = part(e.key(), 1, Object.class);
      lasting.add(new Table.Entry(key, requireNonNull(keys(state).get(key))));
    }
    return lasting;
  }

  private @Nullable Number combine(@Nullable Number soFar, @Nullable Number share) {
    if (each == null) {
      return Extreme.better(soFar, share, least);
    }
    return Numbers.exactPlus(requireNonNull(soFar), requireNonNull(share));
  }

  /** What one key brings to the stat: its measure, or its {@code each} term. */
  private @Nullable Number share(Object key, @Nullable Number measured, Moment moment) {
    moment.frame().budget().spend(2);
    Number value = measured == null ? null : Numbers.rounded(measured);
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
    Object next = keys;
    if (state instanceof List<?>) {
      next = index(streak == null ? state : turned(state, streak, moment), key, held, -1, moment);
    }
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
      Object summary = each == null ? moment.newTable() : 0L;
      next =
          streak == null
              ? tuple(keys, summary, moment.newTable())
              : tuple(keys, summary, moment.newTable(), Streak.newestOf(keys));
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
    long expiry = streak == null ? inner.expiry(held) : streak.lastsUntil((Table) held);
    if (expiry != Long.MAX_VALUE) {
      expiries.tally(tuple(expiry, key), sign);
    }
    if (!summarised) {
      return state;
    }
    Number value =
        streak == null
            ? inner.value(held, moment)
            : (Number) streak.runIn((Table) held, period(state));
    return summarise(state, share(key, value, moment), sign);
  }

  private static Object summarise(Object state, @Nullable Number share, int sign) {
    if (share == null) {
      return state;
    }
    if (part(state, 1) instanceof Table counts) {
      counts.tally(share, sign);
      return state;
    }
    Number total = part(state, 1, Number.class);
    return with(
        state, 1, sign > 0 ? Numbers.exactPlus(total, share) : Numbers.exactMinus(total, share));
  }

  private static Object with(Object state, int index, Object part) {
    Object[] parts = ((List<?>) state).toArray();
    parts[index] = part;
    return tuple(parts);
  }

  private static long period(Object state) {
    return longPart(state, 3);
  }

  private static Table keys(Object state) {
    return state instanceof Table keys ? keys : part(state, 0, Table.class);
  }
}
