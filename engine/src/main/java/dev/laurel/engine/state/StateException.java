package dev.laurel.engine.state;

/** The store failed or holds what cannot be read. No event is to blame, so none may be skipped. */
public final class StateException extends RuntimeException {
  StateException(String message) {
    super(message);
  }

  StateException(RuntimeException cause) {
    super("The state could not be read: " + cause.getMessage(), cause);
  }
}
