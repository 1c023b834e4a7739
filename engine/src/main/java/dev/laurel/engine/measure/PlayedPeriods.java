package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * Periods of a streak in which every one was played, or every one but the rest days; or a single
 * period in which a pass was banked and nothing played.
 *
 * @param passes banked in its first period
 * @param run the length of the live run at its end
 * @param bank the passes held at its end
 */
record PlayedPeriods(long first, long last, long played, long passes, long run, long bank) {
  static @Nullable PlayedPeriods of(Table.@Nullable Entry entry) {
    if (entry == null) {
      return null;
    }
    long first = (Long) entry.key();
    Object rest = entry.value();
    return new PlayedPeriods(
        first,
        first + longPart(rest, 0),
        longPart(rest, 1),
        longPart(rest, 2),
        longPart(rest, 3),
        longPart(rest, 4));
  }

  void putIn(Table partitionReader) {
    partitionReader.put(first, tuple(last - first, played, passes, run, bank));
  }

  boolean isFull() {
    return played == last - first + 1;
  }

  PlayedPeriods through(PlayedPeriods later) {
    return new PlayedPeriods(
        first, later.last, played + later.played, passes, later.run, later.bank);
  }
}
