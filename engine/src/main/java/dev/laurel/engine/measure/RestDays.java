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

  /** The last period that is at most so many due ones after this. */
  long reach(long from, long due) {
    if (dueBefore[7] == 0) {
      return Integer.MAX_VALUE;
    }
    long last = from + due / dueBefore[7] * 7;
    while (due(from + 1, last + 1) <= due) {
      last++;
    }
    return last;
  }

  private long dueBefore(long day) {
    return Math.floorDiv(day, 7) * dueBefore[7] + dueBefore[Math.floorMod(day, 7)];
  }
}
