package dev.laurel.engine.event;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * The game's time zone and start of day, for times that a file or a catalog gives without an
 * offset.
 */
public record GameClock(ZoneId zone, LocalTime dayStarts) {
  public static final GameClock UTC = new GameClock(ZoneOffset.UTC, LocalTime.MIDNIGHT);

  /** This local time in epoch milliseconds. If it occurs twice, the earlier. */
  long place(LocalDateTime wallClock) {
    return wallClock.atZone(zone).toInstant().toEpochMilli();
  }

  /** When this game day begins, in epoch milliseconds. */
  public long startOf(LocalDate day) {
    return place(day.atTime(dayStarts));
  }
}
