package dev.laurel.http;

/** A port that cannot be served, or a request without an answer. The message is ready to print. */
public final class HttpException extends RuntimeException {
  private final boolean mistake;
  private final int status;

  public HttpException(String message, boolean mistake) {
    super(message);
    this.mistake = mistake;
    status = 0;
  }

  public HttpException(ProblemDetails problem) {
    super(problem.detail());
    status = problem.status();
    mistake = status < 500;
  }

  /** That of the answer, or 0 if there was none. */
  public int status() {
    return status;
  }

  /** Whether the asker must change what they asked. */
  public boolean isMistake() {
    return mistake;
  }
}
