package dev.laurel.engine.measure;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Table;
import java.time.DayOfWeek;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Periods in a row. Its state is a table of {@link PlayedPeriods}, each with the run and the bank
 * at its end, so an event in order reads only the last, and a late one carries its change forward.
 */
public final class Streak implements Measure {
  private final Calendar calendar;
  private final Period period;
  private final RestDays rest;
  private final long mostPasses;

  public Streak(Calendar calendar, Period period, Set<DayOfWeek> rest, long mostPasses) {
    this.calendar = calendar;
    this.period = period;
    this.rest = new RestDays(rest);
    this.mostPasses = mostPasses;
  }

  @Override
  public boolean readsMoment() {
    return true;
  }

  @Override
  public Object add(@Nullable Object state, Match match, Moment moment) {
    return mark(moment.table(state), periodOf(moment), 1, 0);
  }

  @Override
  public Object bank(@Nullable Object state, @Nullable Object key, Moment moment) {
    return mark(moment.table(state), periodOf(moment), 0, 1);
  }

  @Override
  public Number value(@Nullable Object state, Moment moment) {
    if (!(state instanceof Table partitionReader)) {
      return 0L;
    }
    long at = periodOf(moment);
    if (!isEarly(moment)) {
      return runIn(partitionReader, at);
    }
    // The period before is still running, so it neither breaks a run nor takes a pass.
    boolean open = !isPlayed(partitionReader, at - 1) && rest.due(at - 1, at - 1) == 1;
    return open
        ? Math.max(runAliveAt(partitionReader, at - 2), isPlayed(partitionReader, at) ? 1 : 0)
        : runIn(partitionReader, at);
  }

  /** Whether the event is dated in a period that had not begun at its receipt. */
  boolean isEarly(Moment moment) {
    Frame frame = moment.frame();
    return frame.time() < frame.event().time()
        && calendar.number(period, frame.time(), calendar.zoneOf(frame)) < periodOf(moment);
  }

  private boolean isPlayed(Table partitionReader, long at) {
    PlayedPeriods around = PlayedPeriods.of(partitionReader.floor(at));
    return around != null && at <= around.last() && isPlayed(around, at);
  }

  private boolean isPlayed(PlayedPeriods around, long at) {
    return around.isFull() || (around.played() > 0 && rest.due(at, at) == 1);
  }

  long periodOf(Moment moment) {
    return calendar.number(period, moment.frame());
  }

  /** The last period in which any of a table's streaks was played or banked a pass. */
  static long newestOf(Table streaks) {
    long[] newest = {Long.MIN_VALUE};
    streaks.forEach((key, held) -> newest[0] = Math.max(newest[0], last((Table) held).last()));
    return newest[0];
  }

  private static PlayedPeriods last(Table partitionReader) {
    return requireNonNull(PlayedPeriods.of(partitionReader.last()));
  }

  /** After this period its value is 0, unless more is played or banked. */
  long lastsUntil(Table partitionReader) {
    PlayedPeriods last = last(partitionReader);
    return rest.reach(last.last(), last.bank()) + 1;
  }

  long runIn(Table partitionReader, long at) {
    long run = runAliveAt(partitionReader, at);
    if (run == 0) {
      return runAliveAt(partitionReader, at - 1);
    }
    for (PlayedPeriods next = PlayedPeriods.of(partitionReader.after(at));
        next != null && next.run() > next.played();
        next = PlayedPeriods.of(partitionReader.after(next.first()))) {
      run = next.run();
    }
    return run;
  }

  private long runAliveAt(Table partitionReader, long at) {
    PlayedPeriods stretch = PlayedPeriods.of(partitionReader.floor(at));
    return stretch == null || rest.due(stretch.last() + 1, at) > stretch.bank() ? 0 : stretch.run();
  }

  private Table mark(Table partitionReader, long at, long played, long passes) {
    PlayedPeriods around = PlayedPeriods.of(partitionReader.floor(at));
    long allPlayed = played;
    long allPasses = passes;
    if (around != null && at <= around.last()) {
      boolean wasPlayed = isPlayed(around, at);
      if (wasPlayed && passes == 0) {
        return partitionReader;
      }
      allPlayed = wasPlayed ? 1 : played;
      allPasses += at == around.first() ? around.passes() : 0;
      keepPart(partitionReader, around, around.first(), at - 1);
      keepPart(partitionReader, around, at + 1, around.last());
    }
    new PlayedPeriods(at, at, allPlayed, Math.min(mostPasses, allPasses), 0, 0)
        .putIn(partitionReader);
    carryForward(
        partitionReader,
        around == null || at > around.last() ? at : around.first(),
        around == null ? at : Math.max(at, around.last()));
    return partitionReader;
  }

  private void keepPart(Table partitionReader, PlayedPeriods whole, long from, long to) {
    long first = from;
    long last = to;
    while (!whole.isFull() && first <= last && rest.due(first, first) == 0) {
      first++;
    }
    while (!whole.isFull() && first <= last && rest.due(last, last) == 0) {
      last--;
    }
    if (first <= last) {
      long played = whole.isFull() ? last - first + 1 : rest.due(first, last);
      new PlayedPeriods(first, last, played, first == whole.first() ? whole.passes() : 0, 0, 0)
          .putIn(partitionReader);
    }
  }

  /** Works out runs and banks from one period on, until past another nothing changes any more. */
  private void carryForward(Table partitionReader, long from, long atLeastTo) {
    PlayedPeriods previous = PlayedPeriods.of(partitionReader.before(from));
    for (PlayedPeriods stored = PlayedPeriods.of(partitionReader.ceiling(from));
        stored != null;
        stored = PlayedPeriods.of(partitionReader.after(stored.first()))) {
      PlayedPeriods next = following(previous, stored);
      if (previous != null && joins(previous, next)) {
        partitionReader.remove(next.first());
        next = previous.through(next);
      } else if (next.equals(stored) && stored.first() > atLeastTo) {
        return;
      }
      next.putIn(partitionReader);
      previous = next;
    }
  }

  private PlayedPeriods following(@Nullable PlayedPeriods previous, PlayedPeriods next) {
    long run = previous == null ? 0 : previous.run();
    long bank = previous == null ? 0 : previous.bank();
    if (previous != null && run > 0) {
      long missed = rest.due(previous.last() + 1, next.first() - 1);
      run = missed > bank ? 0 : run;
      bank = Math.max(0, bank - missed);
    }
    bank = Math.min(mostPasses, bank + next.passes());
    if (next.played() == 0 && run > 0) {
      // A stretch that was not played is one period with a pass, which pays for it if it was due.
      bank -= rest.due(next.first(), next.first());
    }
    return new PlayedPeriods(
        next.first(), next.last(), next.played(), next.passes(), run + next.played(), bank);
  }

  private boolean joins(PlayedPeriods earlier, PlayedPeriods later) {
    if (earlier.played() == 0 || later.played() == 0 || later.passes() > 0) {
      return false;
    }
    return earlier.through(later).isFull()
        || (earlier.played() == rest.due(earlier.first(), later.first() - 1)
            && earlier.played() == rest.due(earlier.first(), earlier.last())
            && later.played() == rest.due(later.first(), later.last()));
  }
}
