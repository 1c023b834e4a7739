package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a streak that repeats from using a period twice. Its state is the last period spent, the
 * latest one matched, and the streak.
 */
public final class Unspent extends Modifier {
  private final Calendar calendar;
  private final Period period;

  public Unspent(Measure streak, Calendar calendar, Period period) {
    super(streak);
    this.calendar = calendar;
    this.period = period;
  }

  @Override
  public @Nullable Object add(@Nullable Object state, Match match, Moment moment) {
    long number = calendar.number(period, moment.frame());
    return number <= spent(state)
        ? state
        : tuple(
            spent(state),
            Math.max(latest(state), number),
            inner.add(measured(state), match, moment));
  }

  @Override
  public Object bank(@Nullable Object state, @Nullable Object key, Moment moment) {
    return tuple(spent(state), latest(state), inner.bank(measured(state), key, moment));
  }

  @Override
  public boolean forgets() {
    return inner.forgets();
  }

  @Override
  public Object forget(Object state, Object key, Moment moment) {
    Object streak = measured(state);
    return streak == null
        ? state
        : tuple(spent(state), latest(state), inner.forget(streak, key, moment));
  }

  @Override
  public Object emptied(Object state, boolean spent, Moment moment) {
    moment.discard(measured(state));
    long floor = spent ? latest(state) : spent(state);
    return tuple(floor, floor, null);
  }

  private static long spent(@Nullable Object state) {
    return state == null ? Integer.MIN_VALUE : longPart(state, 0);
  }

  private static long latest(@Nullable Object state) {
    return state == null ? Integer.MIN_VALUE : longPart(state, 1);
  }
}
