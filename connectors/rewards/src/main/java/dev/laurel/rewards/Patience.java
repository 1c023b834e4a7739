package dev.laurel.rewards;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a parcel that fails.
 *
 * @param attempts after how many it is parked
 * @param parkedRetry the wait between the attempts of one that is parked
 */
record Patience(Backoff backoff, int attempts, Duration parkedRetry) {
  private static final int LONGEST_REASON = 1_000;

  Trouble after(@Nullable Trouble before, Exception cause) {
    int failures = before == null ? 1 : before.attempts() + 1;
    String reason = reason(cause);
    return new Trouble(
        failures,
        failures >= attempts,
        before == null ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : before.since(),
        reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
  }

  Duration delay(Parcel parcel) {
    Trouble trouble = parcel.trouble;
    if (trouble == null) {
      return backoff.jittered(parcel.failures);
    }
    return trouble.parked() ? parkedRetry : backoff.jittered(trouble.attempts());
  }

  /** Laurel's own exceptions carry a message that is ready to print. */
  static String reason(Throwable cause) {
    return cause.getClass().getName().startsWith("dev.laurel.")
        ? String.valueOf(cause.getMessage())
        : cause.toString();
  }
}
