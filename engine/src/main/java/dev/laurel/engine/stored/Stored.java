package dev.laurel.engine.stored;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The name of a record component, an enum constant or a kind of command in stored JSON. It never
 * changes, whatever the Java name becomes. Unlike Jackson's annotations, it leaves the HTTP API
 * alone, which spells some of the same values differently.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
public @interface Stored {
  String value();

  /**
   * For a component that older records lack. It is then read as 0, false or empty (a record as
   * null), and such a value is not written.
   */
  boolean optional() default false;
}
