package dev.laurel.client;

import org.jspecify.annotations.Nullable;

/** Events did not reach Kafka, or could not. */
public final class SendException extends RuntimeException {
  SendException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
