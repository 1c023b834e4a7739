package dev.laurel.engine.measure;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Set;

/** The weekdays that a streak may miss. */
final class RestDays {
  // For each of the first eight epoch days, how many days before it were due.
  private final int[] dueBefore = new int[8];

  RestDays(Set<DayOfWeek> days) {
    for (int day = 0; day < 7; day++) {
      boolean rest = days.contains(LocalDate.ofEpochDay(day).getDayOfWeek());
      dueBefore[day + 1] = dueBefore[day] + (rest ? 0 : 1);
    }
  }

  /** How many periods from first to last, both included, are not rest days. */
  long due(long first, long last) {
    return last < first ? 0 : dueBefore(last + 1) - dueBefore(first);
  }

  private long dueBefore(long day) {
    return Math.floorDiv(day, 7) * dueBefore[7] + dueBefore[Math.floorMod(day, 7)];
  }
}
