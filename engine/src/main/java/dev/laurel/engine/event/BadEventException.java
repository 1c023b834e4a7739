package dev.laurel.engine.event;

/** No event can be made of a record or a row. It is routine, so it takes no stack trace. */
public final class BadEventException extends RuntimeException {
  private static final int LONGEST_QUOTE = 60;

  private final Problem problem;

  public BadEventException(Reason reason, String detail) {
    super(detail, null, false, false);
    this.problem = new Problem(reason, detail);
  }

  public Problem problem() {
    return problem;
  }

  /** A value from the input, short enough to stand in a message. */
  public static String quote(Object value) {
    String text = value.toString();
    return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
        ? "`" + text + "`"
        : "`" + text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...`";
  }
}
