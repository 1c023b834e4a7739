package dev.laurel.topology.query;

/** Why there is no answer. The message is ready to show. */
public final class QueryException extends RuntimeException {
  /** Whose move it is. */
  public enum Kind {
    BAD_QUESTION,
    NOT_FOUND,
    /** Asking again may help. */
    UNAVAILABLE
  }

  private final Kind kind;

  public QueryException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
