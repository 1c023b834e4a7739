package dev.laurel.offline.report;

import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How long players took, in buckets about 2 % wide, so that any number fit. */
final class DurationHistogram {
  private static final int SIGNIFICANT_BITS = 7;

  private final NavigableMap<Long, LongSummaryStatistics> buckets = new TreeMap<>();
  private long count;

  void add(long millis) {
    int dropped = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(millis) - SIGNIFICANT_BITS);
    buckets
        .computeIfAbsent(millis >>> dropped << dropped, low -> new LongSummaryStatistics())
        .accept(millis);
    count++;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** A wait that at least this percentage did not exceed: the longest in its bucket. */
  long percentile(int percent) {
    long seen = 0;
    for (LongSummaryStatistics bucket : buckets.values()) {
      seen += bucket.getCount();
      if (seen * 100 >= count * percent) {
        return bucket.getMax();
      }
    }
    return 0;
  }
}
