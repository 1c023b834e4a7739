package dev.laurel.http;

/** A port that cannot be served, or a request without an answer. The message is ready to print. */
public final class HttpException extends RuntimeException {
  private final boolean mistake;

  public HttpException(String message, boolean mistake) {
    super(message);
    this.mistake = mistake;
  }

  /** Whether the asker must change what they asked. */
  public boolean isMistake() {
    return mistake;
  }
}
