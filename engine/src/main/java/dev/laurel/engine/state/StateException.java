package dev.laurel.engine.state;

/** The store failed or holds what cannot be read. No event is to blame, so none may be skipped. */
public final class StateException extends RuntimeException {
  StateException(String message) {
    super(message);
  }

  public static StateException laterFormat(int found, int known) {
    return new StateException(
        "The state is in format %d, and this Laurel reads format %d. Run a later release."
            .formatted(found, known));
  }

  StateException(RuntimeException cause) {
    super("The state could not be read: " + cause.getMessage(), cause);
  }
}
