package dev.laurel.engine.measure;

import dev.laurel.engine.expression.Expression;
import org.jspecify.annotations.Nullable;

/** A plugin: found by {@link java.util.ServiceLoader}, and used as {@code custom: {name, args}}. */
public interface CustomMeasure {
  /**
   * A stat's {@code args}. One that is missing, wrong or never asked for is an error in the
   * catalog, with its line.
   */
  interface Arguments {
    /** An expression that gives a number. */
    Expression number(String name);

    /** An expression that gives a number, a text or a bool. */
    Expression value(String name);

    /** A plain Long, Double, Boolean, String, List or Map; null if it is not given. */
    @Nullable Object setting(String name);
  }

  String name();

  /**
   * Makes the measure of one stat.
   *
   * @throws IllegalArgumentException with a message for the catalog's author
   */
  Measure create(Arguments arguments);
}
