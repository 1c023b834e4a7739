package dev.laurel.rewards.delivery;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * When a failed message is tried again. The wait doubles from {@code first} up to {@code longest}.
 *
 * @param attempts after how many failures a message is parked
 * @param parkedRetry the wait between the attempts of a parked message
 */
public record RetryPolicy(Duration first, Duration longest, int attempts, Duration parkedRetry) {
  private static final int LONGEST_REASON = 1_000;

  FailureHistory after(@Nullable FailureHistory before, String reason) {
    int failures = before == null ? 1 : before.attempts() + 1;
    return new FailureHistory(
        failures,
        failures >= attempts,
        before == null ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : before.since(),
        reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
  }

  Duration delay(PendingMessage pending) {
    FailureHistory history = pending.history;
    return history != null && history.parked()
        ? parkedRetry
        : jittered(history == null ? pending.failures : history.attempts());
  }

  Duration backoff(int failures) {
    Duration wait = first;
    for (int i = 1; i < failures && wait.compareTo(longest) < 0; i++) {
      wait = wait.multipliedBy(2);
    }
    return capped(wait);
  }

  Duration capped(Duration wait) {
    return wait.compareTo(longest) < 0 ? wait : longest;
  }

  /** The back-off, up to a fifth shorter, so that what failed together is not retried together. */
  Duration jittered(int failures) {
    Duration wait = backoff(failures);
    return wait.minus(wait.dividedBy(100).multipliedBy(ThreadLocalRandom.current().nextInt(21)));
  }
}
