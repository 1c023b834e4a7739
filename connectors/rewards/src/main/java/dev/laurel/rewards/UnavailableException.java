package dev.laurel.rewards;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by a handler whose destination is down or busy. The player waits, and the failure does not
 * count towards parking unless other unlocks get through meanwhile. Once it is thrown for three
 * players with no success between them, the whole consumer pauses.
 */
public final class UnavailableException extends RuntimeException {
  private final Duration retryAfter;

  /** The retry follows the consumer's own back-off. */
  public UnavailableException(String message, @Nullable Throwable cause) {
    this(message, cause, Duration.ZERO);
  }

  /** The player is not retried before the wait that the destination asked for has passed. */
  public UnavailableException(String message, @Nullable Throwable cause, Duration retryAfter) {
    super(message, cause);
    this.retryAfter = retryAfter;
  }

  /** Returns the wait that the destination asked for, or zero. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
