package dev.laurel.engine;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A foreseen failure. Its message is ready to show, and its kind decides the exit code or the HTTP
 * status.
 */
public class LaurelException extends RuntimeException {
  /** What went wrong, and so who has to act. */
  public enum Kind {
    /** The request, a file or a setting is wrong in itself. */
    INVALID,
    /** What was asked for does not exist. */
    NOT_FOUND,
    /** Another catalog was deployed after the request was planned. */
    STALE,
    /** The request is well formed, but would do harm or does not fit the game as it is. */
    REFUSED,
    /** The game or its cluster is not ready. Trying again may help. */
    UNAVAILABLE,
    /** The machine, the cluster or what they store is at fault. */
    FAILED;

    /** Whether the caller must change what they asked. */
    public boolean isCallersMistake() {
      return this != UNAVAILABLE && this != FAILED;
    }
  }

  // Causes can form a ring.
  private static final int DEEPEST_CAUSE = 20;

  private final Kind kind;

  /** Takes a message that says what was found and what to do. */
  public LaurelException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** The same, with the cause that {@code --verbose} prints. */
  public LaurelException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** See {@link Kind#INVALID}. */
  public static LaurelException invalid(String message) {
    return new LaurelException(Kind.INVALID, message);
  }

  /** See {@link Kind#REFUSED}. */
  public static LaurelException refused(String message) {
    return new LaurelException(Kind.REFUSED, message);
  }

  /** See {@link Kind#UNAVAILABLE}. */
  public static LaurelException unavailable(String message) {
    return new LaurelException(Kind.UNAVAILABLE, message);
  }

  /** See {@link Kind#FAILED}. */
  public static LaurelException failed(String message) {
    return new LaurelException(Kind.FAILED, message);
  }

  /** A failure and its causes, from the outermost in. */
  public static Stream<Throwable> causes(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
  }

  /** The innermost of the {@link #causes}. */
  public static Throwable rootCause(Throwable thrown) {
    return causes(thrown).reduce(thrown, (outer, inner) -> inner);
  }

  /** Returns what went wrong. */
  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
