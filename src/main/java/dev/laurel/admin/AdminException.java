package dev.laurel.admin;

import dev.laurel.engine.change.Refusal;
import java.util.List;
import java.util.stream.Collectors;

/** What was asked has not been done. The message is ready to print. */
public final class AdminException extends RuntimeException {
  /** Whose fault it is. */
  public enum Kind {
    /** The request is wrong in itself, or names what the catalog does not have. */
    INVALID,
    /** It would pay twice, lower progress or stop an instance. */
    REFUSED,
    /** Another catalog was deployed after it was planned. */
    STALE,
    /** The game or its cluster is not ready. */
    UNAVAILABLE
  }

  private final Kind kind;

  public AdminException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  static AdminException invalid(String message) {
    return new AdminException(Kind.INVALID, message);
  }

  /** One line for each. */
  public static AdminException refused(List<Refusal> refusals) {
    return new AdminException(
        Kind.REFUSED,
        refusals.stream().map(refusal -> "Refused: " + refusal).collect(Collectors.joining("\n")));
  }

  public Kind kind() {
    return kind;
  }
}
