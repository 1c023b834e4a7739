package dev.laurel.output;

import dev.laurel.formats.row.ControlCharacters;
import java.util.stream.Collectors;

/** Keeps what users wrote from acting on the terminal that shows it. */
public final class TerminalText {
  private TerminalText() {}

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
    while (plain < text.length() && !ControlCharacters.includes(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    return text.codePoints()
        .mapToObj(
            c ->
                ControlCharacters.includes(c) && kept.indexOf(c) < 0
                    ? escape(c)
                    : Character.toString(c))
        .collect(Collectors.joining());
  }

  private static String escape(int character) {
    return switch (character) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> ControlCharacters.escape(character);
    };
  }
}
