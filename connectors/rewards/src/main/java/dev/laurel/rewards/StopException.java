package dev.laurel.rewards;

/** The consumer cannot go on until someone acts. A handler may throw it too. Nothing is lost. */
public final class StopException extends RuntimeException {
  /** Takes a sentence that tells the operator what to do. */
  public StopException(String message) {
    super(message);
  }
}
