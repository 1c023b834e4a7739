package dev.laurel.rewards;

import dev.laurel.schemas.Unlock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An unlock, notice or reversal that could not be handled, and will be tried again.
 *
 * @param unlock null for a notice or a reversal, and for a record that could not be read
 * @param attempt how many failures count towards parking it. Those in an outage do not
 */
public record FailedAttempt(
    @Nullable Unlock unlock,
    String player,
    int partition,
    long offset,
    int attempt,
    boolean parked,
    Duration retryIn,
    Exception cause) {

  /** One line for a log. */
  String describe() {
    String what =
        unlock == null
            ? "The record of %s in partition %d, offset %d".formatted(player, partition, offset)
            : "Unlock %s of %s".formatted(unlock.getId(), player);
    String fate =
        attempt == 0
            ? what + " waits"
            : parked ? what + " is parked" : what + " failed (attempt " + attempt + ")";
    return "%s; next try in %.1f s. %s".formatted(fate, retryIn.toMillis() / 1000.0, reason(cause));
  }

  /** These two exceptions carry a message that is ready to print. */
  static String reason(Exception cause) {
    return cause instanceof UnavailableException || cause instanceof RefusedException
        ? String.valueOf(cause.getMessage())
        : cause.toString();
  }
}
