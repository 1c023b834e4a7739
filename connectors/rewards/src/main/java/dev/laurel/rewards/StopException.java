package dev.laurel.rewards;

/** The consumer cannot go on until someone acts. A handler may throw it too. Nothing is lost. */
public final class StopException extends RuntimeException {
  public StopException(String message) {
    super(message);
  }
}
