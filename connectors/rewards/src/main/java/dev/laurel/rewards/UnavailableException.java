package dev.laurel.rewards;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by a handler whose destination is down or busy. The whole consumer waits, where any other
 * exception is held against one unlock.
 */
public final class UnavailableException extends RuntimeException {
  private final Duration retryAfter;

  public UnavailableException(String message, @Nullable Throwable cause) {
    this(message, cause, Duration.ZERO);
  }

  /** For a destination that has said how long to leave it alone. */
  public UnavailableException(String message, @Nullable Throwable cause, Duration retryAfter) {
    super(message, cause);
    this.retryAfter = retryAfter;
  }

  public Duration retryAfter() {
    return retryAfter;
  }
}
