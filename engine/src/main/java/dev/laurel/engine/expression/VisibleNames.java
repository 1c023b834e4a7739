package dev.laurel.engine.expression;

/** The names that one expression may use. */
@FunctionalInterface
public interface VisibleNames {
  /** What follows a stat's name to make the name that {@code at} is called on. */
  String BY_KEY = "#keys";

  /** A name's meaning. */
  record Binding(Variable variable, ValueType type) {}

  /**
   * Looks a name up.
   *
   * @throws ExpressionException saying why it cannot be used here
   */
  Binding find(String name);
}
