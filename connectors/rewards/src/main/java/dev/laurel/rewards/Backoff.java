package dev.laurel.rewards;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The wait before another attempt: it doubles, from the first up to the longest. */
record Backoff(Duration first, Duration longest) {
  Backoff {
    if (first.isNegative() || first.isZero() || longest.compareTo(first) < 0) {
      throw new IllegalArgumentException(
          "The first wait (%s) must be above zero and at most the longest (%s)."
              .formatted(first, longest));
    }
  }

  Duration after(int failures) {
    Duration wait = first;
    for (int i = 1; i < failures && wait.compareTo(longest) < 0; i++) {
      wait = wait.multipliedBy(2);
    }
    return capped(wait);
  }

  Duration capped(Duration wait) {
    return wait.compareTo(longest) < 0 ? wait : longest;
  }

  /** Up to a fifth shorter, so that what failed together does not come back together. */
  Duration jittered(int failures) {
    Duration wait = after(failures);
    return wait.minus(wait.dividedBy(100).multipliedBy(ThreadLocalRandom.current().nextInt(21)));
  }
}
