package dev.laurel.rewards;

import java.time.Instant;

/**
 * The failures of one parcel.
 *
 * @param since the time of the first
 * @param reason that of the latest
 */
record Trouble(int attempts, boolean parked, Instant since, String reason) {
  Trouble resent() {
    return new Trouble(0, false, since, reason);
  }
}
