package dev.laurel.benchmarks.interfaces;

import java.util.List;

/**
 * A case's inputs, from the smallest.
 *
 * @param jobGrowth how much more there is to do at the last size than at the one before
 */
record Sizes(String unit, List<Integer> counts, double jobGrowth) {
  static final Sizes ONE = new Sizes("", List.of(1), 1);

  static Sizes of(String unit, int small, int large) {
    return new Sizes(unit, List.of(small, large, 10 * large), 10);
  }

  /** For what should cost the same however much there is. */
  Sizes sameJob() {
    return new Sizes(unit, counts, 1);
  }
}
