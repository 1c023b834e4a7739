package dev.laurel.limits;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tries one row of docs/limits.md, which it gets as an {@link Edge}. The tag caps the heap. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@Tag("limits")
@Timeout(60)
@ExtendWith(LimitsPage.class)
public @interface Limit {
  /** The row's first cell. */
  String value();
}
