package dev.laurel.client;

import org.jspecify.annotations.Nullable;

/** Events could not be sent, or the client could not connect. */
public final class SendException extends RuntimeException {
  SendException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
