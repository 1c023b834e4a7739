package dev.laurel.output;

import dev.laurel.engine.event.PlainInstant;
import java.util.Locale;
import java.util.stream.Collectors;

/** Keeps what users wrote from acting on the terminal that shows it. */
public final class Text {
  private Text() {}

  /** The text on one line, with each control character spelled out. */
  public static String inert(String text) {
    return inert(text, "");
  }

  /** The same, except that line feeds and tabs stay. */
  public static String inertLines(String text) {
    return inert(text, "\n\t");
  }

  private static String inert(String text, String kept) {
    int plain = 0;
    while (plain < text.length() && !isControl(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    return text.codePoints()
        .mapToObj(c -> isControl(c) && kept.indexOf(c) < 0 ? escape(c) : Character.toString(c))
        .collect(Collectors.joining());
  }

  /** Beside the controls proper: line separators, and what reverses the rest of a line. */
  static boolean isControl(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }

  static String escape(int character) {
    return switch (character) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u%04x".formatted(character);
    };
  }

  /** A single value as every format spells it. */
  static String of(Object value) {
    return value instanceof Enum<?> word
        ? word.name().toLowerCase(Locale.ROOT)
        : PlainInstant.textOf(value);
  }
}
