package dev.laurel.engine.calendar;

import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.expression.Variable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Which period an instant falls in, by the local wall clock.
 *
 * @param zone gives the player's own zone, if the calendar has one
 */
public record Calendar(GameClock clock, DayOfWeek weekStarts, @Nullable Expression zone) {
  public static final Calendar DEFAULT = new Calendar(GameClock.UTC, DayOfWeek.MONDAY, null);

  private static final long DAY_MILLIS = 86_400_000;

  /** {@code event.day}, {@code event.week} or {@code event.month}. */
  public record PeriodName(Calendar calendar, Period period) implements Variable {
    @Override
    public Object read(Frame frame) {
      return calendar.name(period, calendar.number(period, frame));
    }
  }

  /** The number of the period of the frame's event. */
  public long number(Period period, Frame frame) {
    return number(period, frame.event().time(), zoneOf(frame));
  }

  public long number(Period period, long time, ZoneId in) {
    long local = time + Zones.offsetMillis(in, time) - clock.dayStarts().toSecondOfDay() * 1000L;
    long day = Math.floorDiv(local, DAY_MILLIS);
    return switch (period) {
      case DAY -> day;
      case WEEK -> Math.floorDiv(day - firstWeekStart(), 7);
      case MONTH -> {
        LocalDate date = LocalDate.ofEpochDay(day);
        yield date.getYear() * 12L + date.getMonthValue() - 1;
      }
      case YEAR -> LocalDate.ofEpochDay(day).getYear();
    };
  }

  public ZoneId zoneOf(Frame frame) {
    ZoneId own =
        zone != null && zone.peek(frame.cause()) instanceof String name ? Zones.find(name) : null;
    if (own == null && zone != null) {
      own = frame.assumedZone();
    }
    return own == null ? clock.zone() : own;
  }

  /** {@code 2027-01-03}, {@code 2027-01} or {@code 2027}. */
  public String name(Period period, long number) {
    String date = firstDay(period, number).toString();
    return switch (period) {
      case DAY, WEEK -> date;
      case MONTH -> date.substring(0, date.length() - "-01".length());
      case YEAR -> date.substring(0, date.length() - "-01-01".length());
    };
  }

  /** When a period begins, and so when the one before it is over. */
  public long start(Period period, long number, ZoneId in) {
    var wallClock = firstDay(period, number).atTime(clock.dayStarts());
    var change = in.getRules().getTransition(wallClock);
    // If the clocks skip the day's start, the day begins as they do.
    return change != null && change.isGap()
        ? change.getInstant().toEpochMilli()
        : wallClock.atZone(in).toInstant().toEpochMilli();
  }

  private LocalDate firstDay(Period period, long number) {
    return switch (period) {
      case DAY -> LocalDate.ofEpochDay(number);
      case WEEK -> LocalDate.ofEpochDay(number * 7 + firstWeekStart());
      case MONTH -> LocalDate.of((int) Math.floorDiv(number, 12), Math.floorMod(number, 12) + 1, 1);
      case YEAR -> LocalDate.of((int) number, 1, 1);
    };
  }

  // Day 0 was a Thursday.
  private long firstWeekStart() {
    return (long) weekStarts.getValue() - DayOfWeek.THURSDAY.getValue();
  }

  /** The number of the period with this {@link #name}, or null if there is none. */
  public @Nullable Long numberOf(Period period, String name) {
    String rest = period == Period.YEAR ? "-01-01" : period == Period.MONTH ? "-01" : "";
    try {
      long start =
          LocalDate.parse(name + rest)
              .atTime(clock.dayStarts())
              .toInstant(ZoneOffset.UTC)
              .toEpochMilli();
      return number(period, start, ZoneOffset.UTC);
    } catch (DateTimeParseException noDate) {
      return null;
    }
  }
}
