package dev.laurel.rewards.delivery;

import java.time.Instant;

/**
 * The failures of one message.
 *
 * @param since when the first happened
 * @param reason why the latest happened
 */
public record FailureHistory(int attempts, boolean parked, Instant since, String reason) {
  FailureHistory resent() {
    return new FailureHistory(0, false, since, reason);
  }
}
