package dev.laurel.formats.csv;

import dev.laurel.engine.event.FloatIds;
import dev.laurel.formats.row.ControlCharacters;
import dev.laurel.formats.row.NestedValues;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How values are spelled in CSV cells, so that no spreadsheet runs one as a formula and Laurel
 * reads each back as it was. Text that needs it gets an apostrophe in front, and after that a
 * backslash begins an escape.
 */
public final class CellSpelling {
  private static final String FORMULA_STARTS = "=+-@＝＋－＠";
  // Where semicolons separate cells, a spreadsheet would begin another cell here.
  private static final Pattern SPLIT =
      Pattern.compile(";(?=[\\s\"]*+[\\Q" + FORMULA_STARTS + "\\E])");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|u\\p{XDigit}{4})");
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,19})(\\.\\d{1,30})?(E[-+]?\\d{1,3})?");

  /** The columns in which a bare 1001.0 is read as 1001. */
  static final Set<String> HOLDERS = Set.of("player", "owner", "into");

  private CellSpelling() {}

  /** A list or a map is JSON. */
  static String write(Object value) {
    if (value instanceof String text) {
      return needsApostrophe(text) ? "'" + escaped(text.replace("\\", "\\\\")) : text;
    }
    return value instanceof List<?> || value instanceof Map<?, ?>
        ? escaped(NestedValues.json(value, same -> same))
        : NestedValues.text(value);
  }

  static boolean needsApostrophe(String text) {
    String start = text.stripLeading();
    return (!start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0)
        || text.startsWith("'")
        || FloatIds.looksRounded(text)
        || !escaped(text).equals(text);
  }

  private static String escaped(String text) {
    String safe = text.contains(";") ? SPLIT.matcher(text).replaceAll("\\\\u003b") : text;
    for (int i = 0; i < safe.length(); i++) {
      if (ControlCharacters.includes(safe.charAt(i))) {
        return safe.chars()
            .mapToObj(
                c ->
                    ControlCharacters.includes(c)
                        ? ControlCharacters.escape(c)
                        : Character.toString(c))
            .collect(Collectors.joining());
      }
    }
    return safe;
  }

  /** Whether an attribute with this value is read from its cell as the same. */
  public static boolean survives(Object value) {
    return !(value instanceof String text) || (!text.isEmpty() && text.equals(value(write(text))));
  }

  /** The text in a cell of the envelope. */
  static String text(String cell) {
    if (!cell.startsWith("'")) {
      return cell;
    }
    return ESCAPE
        .matcher(cell.substring(1))
        .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group(1))));
  }

  private static String unescaped(String code) {
    return code.length() == 1 ? code : Character.toString(HexFormat.fromHexDigits(code, 1, 5));
  }

  /** The value in an attribute's cell, which is not empty. */
  static Object value(String cell) {
    if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
      return Boolean.valueOf(cell);
    }
    char first = cell.charAt(0);
    if (first == '[' && NestedValues.parseOrText(cell) instanceof List<?> list) {
      return list;
    }
    if ((first == '-' || Character.isDigit(first))
        && NUMBER.matcher(cell).matches()
        && NestedValues.parseOrText(cell) instanceof Number number) {
      return number;
    }
    return text(cell);
  }
}
