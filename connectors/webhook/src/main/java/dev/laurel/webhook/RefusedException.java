package dev.laurel.webhook;

import java.io.IOException;

/** The receiver is there, and did not take one message. */
final class RefusedException extends IOException {
  RefusedException(String message) {
    super(message);
  }
}
