package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How times are read.
 *
 * @param clock places those without an offset; null rejects them, as on the topic
 * @param unit what numbers count; null goes by their size
 * @param order settles 01/02/2024; null rejects it
 */
public record Times(
    @Nullable GameClock clock, @Nullable EpochUnit unit, @Nullable DateOrder order) {
  /** The rules of the events topic. */
  public static final Times STRICT = new Times(null, null, null);

  private static final long YEAR_1 = -62_135_596_800_000L;
  private static final long YEAR_10000 = 253_402_300_800_000L;
  private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);
  private static final int LONGEST = 100;
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+([.,]\\d*)?([eE][+-]?\\d\\d?)?");

  /**
   * A time in a catalog, in epoch milliseconds.
   *
   * @throws BadEventException if it is not one
   */
  public static long parse(String text, GameClock clock) {
    return new Times(clock, null, null).read(text);
  }

  /** The order that this date itself shows, as 24/03/2026 does, or null. */
  public static @Nullable DateOrder orderShownBy(String text) {
    return WrittenDate.orderShownBy(text);
  }

  /**
   * Text or a number, in epoch milliseconds.
   *
   * @throws BadEventException if it is no time, or could be more than one
   */
  public long read(Object value) {
    if (value instanceof String text) {
      long instant = PlainInstant.read(text, clock);
      return instant != PlainInstant.OTHER ? instant : checkRange(written(text.strip()));
    }
    if (value instanceof Long whole) {
      return checkRange(counted(BigDecimal.valueOf(whole)));
    }
    if (value instanceof Double real && Double.isFinite(real)) {
      return checkRange(counted(BigDecimal.valueOf(real)));
    }
    throw notATime(value);
  }

  private long written(String text) {
    if (text.length() > LONGEST) {
      throw notATime(text);
    }
    if (NUMBER.matcher(text).matches()) {
      return counted(new BigDecimal(text.replace(',', '.')));
    }
    try {
      WrittenTime time = WrittenTime.read(text, order);
      LocalDateTime wallClock = time.wallClock();
      ZoneId zone = time.zone();
      if (zone == null && clock == null) {
        throw broken(
            "The time " + quote(text) + " has no offset. Write it like 2027-01-03T10:00:00Z.");
      }
      if (wallClock == null) {
        return gameClock().startOf(time.day());
      }
      return zone == null
          ? gameClock().place(wallClock)
          : wallClock.atZone(zone).toInstant().toEpochMilli();
    } catch (DateTimeException unreadable) {
      throw notATime(text);
    }
  }

  private long counted(BigDecimal count) {
    EpochUnit counts = unit == null ? unitOf(count) : unit;
    BigDecimal exact = counts.toMilliseconds(count);
    if (Math.abs(exact.doubleValue()) > 1e15) {
      throw outOfRange();
    }
    if (counts != EpochUnit.EXCEL) {
      return exact.setScale(0, RoundingMode.FLOOR).longValue();
    }
    // A fraction of a day is inexact in decimal, so go to the nearest second.
    long seconds = Math.round(exact.doubleValue() / 1000);
    return count.scale() <= 0
        ? gameClock().startOf(SPREADSHEET_EPOCH.plusDays(count.longValue()))
        : gameClock().place(SPREADSHEET_EPOCH.atStartOfDay().plusSeconds(seconds));
  }

  private EpochUnit unitOf(BigDecimal count) {
    double size = count.doubleValue();
    if (size >= 1e8 && size < 1e14) {
      return size < 1e11 ? EpochUnit.S : EpochUnit.MS;
    }
    throw broken(
        "The time "
            + quote(count)
            + " is neither epoch seconds nor milliseconds. "
            + (clock == null
                ? "Send one of those, or ISO 8601."
                : "Say what it counts with --time-unit s, ms, us, ns or excel."));
  }

  private GameClock gameClock() {
    return clock == null ? GameClock.UTC : clock;
  }

  static long checkRange(long time) {
    if (time < YEAR_1 || time >= YEAR_10000) {
      throw outOfRange();
    }
    return time;
  }

  private static BadEventException outOfRange() {
    return broken("The time is outside the years 1 to 9999. Check its unit.");
  }

  private static BadEventException notATime(Object value) {
    return broken(quote(value) + " is not a time. Write it like 2027-01-03T10:00:00Z.");
  }

  private static BadEventException broken(String detail) {
    return new BadEventException(Reason.BROKEN_ENVELOPE, detail);
  }
}
