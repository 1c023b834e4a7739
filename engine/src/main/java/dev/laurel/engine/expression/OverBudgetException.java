package dev.laurel.engine.expression;

/** An achievement would take more of an event's {@link Budget} than it may, and so skips it. */
public final class OverBudgetException extends RuntimeException {
  OverBudgetException() {
    super(
        "it would pass the event's budget of work and bytes. Send shorter lists and texts, or split the event; or have the rules loop over, capture or unlock less at once.",
        null,
        false,
        false);
  }
}
