package dev.laurel.offline.report;

import java.util.DoubleSummaryStatistics;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** Numbers in buckets about 0.1 % wide, so that any amount of them fit. Up to 2,048 is exact. */
final class Distribution {
  private static final long KEPT_BITS = -1L << 42;

  private final NavigableMap<Double, DoubleSummaryStatistics> buckets = new TreeMap<>();
  private long count;

  void add(double value) {
    double bucket = Double.longBitsToDouble(Double.doubleToLongBits(value) & KEPT_BITS);
    buckets.computeIfAbsent(bucket, unused -> new DoubleSummaryStatistics()).accept(value);
    count++;
  }

  long count() {
    return count;
  }

  /** A value that at least this percentage did not exceed: the greatest in its bucket. */
  double percentile(int percent) {
    long seen = 0;
    for (DoubleSummaryStatistics bucket : buckets.values()) {
      seen += bucket.getCount();
      if (seen * 100 >= count * percent) {
        return bucket.getMax();
      }
    }
    return 0;
  }

  /** The highest target above 0 that at least this percentage of so many would reach. */
  OptionalDouble reachedBy(int percent, long population) {
    long seen = 0;
    for (DoubleSummaryStatistics bucket : buckets.descendingMap().values()) {
      seen += bucket.getCount();
      if (seen * 100 >= population * percent && bucket.getMin() > 0) {
        return OptionalDouble.of(bucket.getMin());
      }
    }
    return OptionalDouble.empty();
  }

  /** How many lie in each of some bins from 0 on. The outer two also take what lies beyond. */
  long[] binned(int bins, double width) {
    long[] counts = new long[bins];
    for (DoubleSummaryStatistics bucket : buckets.values()) {
      counts[(int) Math.max(0, Math.min(bins - 1, bucket.getMin() / width))] += bucket.getCount();
    }
    return counts;
  }
}
