package dev.laurel.broker;

/** The embedded broker cannot start. The message says why, and what to do. */
public final class BrokerException extends RuntimeException {
  BrokerException(String message, Throwable cause) {
    super(message, cause);
  }

  BrokerException(String message) {
    super(message);
  }
}
