package dev.laurel.engine.event;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Places the times that a file or a catalog gives without an offset. */
public record GameClock(ZoneId zone, LocalTime dayStarts) {
  public static final GameClock UTC = new GameClock(ZoneOffset.UTC, LocalTime.MIDNIGHT);

  /** When this game day begins, in epoch milliseconds. */
  public long startOf(LocalDate day) {
    return day.atTime(dayStarts).atZone(zone).toInstant().toEpochMilli();
  }
}
