package dev.laurel.engine.state;

import dev.laurel.engine.LaurelException;

/** The store failed or holds what cannot be read. No event is to blame, so none may be skipped. */
public final class StateException extends LaurelException {
  StateException(String message) {
    super(Kind.FAILED, message);
  }

  public static StateException laterFormat(int found, int known) {
    return new StateException(
        "The state is in format %d, and this Laurel reads format %d. Run a later release."
            .formatted(found, known));
  }

  StateException(RuntimeException cause) {
    super(Kind.FAILED, "The state could not be read: " + cause.getMessage(), cause);
  }
}
