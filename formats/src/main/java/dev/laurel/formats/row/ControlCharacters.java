package dev.laurel.formats.row;

/** The characters that a terminal would obey, and that every text format therefore escapes. */
public final class ControlCharacters {
  private ControlCharacters() {}

  /**
   * Besides the ISO controls: line separators, and the marks that reverse the direction of text.
   */
  public static boolean includes(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }

  /** The character as Java and JSON escape it. */
  public static String escape(int character) {
    return "\\u%04x".formatted(character);
  }
}
