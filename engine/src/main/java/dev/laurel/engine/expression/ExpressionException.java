package dev.laurel.engine.expression;

/** Why an expression cannot be used. */
public final class ExpressionException extends RuntimeException {
  private final int offset;

  public ExpressionException(String message) {
    this(message, 0);
  }

  ExpressionException(String message, int offset) {
    super(message, null, false, false);
    this.offset = offset;
  }

  /** How far into the expression's text the fault is. */
  public int offset() {
    return offset;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
