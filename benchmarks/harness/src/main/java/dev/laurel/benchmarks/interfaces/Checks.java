package dev.laurel.benchmarks.interfaces;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.laurel.benchmarks.rig.BenchmarkException;
import java.util.Locale;

/** A time counts only if the result is right. */
final class Checks {
  private static final int MOST_SHOWN = 1_000;

  private Checks() {}

  static void same(long expected, long found) {
    if (expected != found) {
      throw new BenchmarkException("Expected %,d, but found %,d.".formatted(expected, found));
    }
  }

  /** The part is a format, whose {@code %,d} is spelled as Laurel spells it. */
  @FormatMethod
  static void has(String text, @FormatString String part, Object... values) {
    String expected = String.format(Locale.ROOT, part, values);
    if (!text.contains(expected)) {
      throw new BenchmarkException(
          "Expected `%s` in: %s"
              .formatted(expected, text.substring(0, Math.min(text.length(), MOST_SHOWN))));
    }
  }
}
