package dev.laurel.offline.replay;

import dev.laurel.formats.row.Row;

/**
 * The time by which each row of a source is sorted. A bad row has none, and an exported one already
 * stands where the live game folded it, so both stay behind all that was read before them.
 */
final class SortTimes {
  /** Of the rows that come before any that is sorted. */
  static final long FIRST = Long.MIN_VALUE;

  private final boolean exportsToo;
  private long latest = FIRST;

  SortTimes(boolean exportsToo) {
    this.exportsToo = exportsToo;
  }

  long of(Row row) {
    if (row instanceof Row.Good good && (exportsToo || good.stamp() == null)) {
      latest = Math.max(latest, good.event().time());
      return good.event().time();
    }
    return latest;
  }

  /** The greatest so far. */
  long latest() {
    return latest;
  }
}
