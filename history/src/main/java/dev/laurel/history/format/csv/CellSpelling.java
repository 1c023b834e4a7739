package dev.laurel.history.format.csv;

import dev.laurel.engine.event.PlainInstant;
import dev.laurel.history.format.row.NestedValues;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an export spells values in a table's cells, so that a spreadsheet runs none of them and
 * replay gets them back. Text that needs it has an apostrophe in front, and after that a backslash
 * begins an escape.
 */
public final class CellSpelling {
  private static final String FORMULA_STARTS = "=+-@＝＋－＠";
  // Where semicolons separate cells, a spreadsheet would begin another cell here.
  private static final String SPLIT = ";(?=[\\s\"]*+[\\Q" + FORMULA_STARTS + "\\E])";
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]|" + SPLIT);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|u\\p{XDigit}{4})");
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,19})(\\.\\d{1,30})?(E[-+]?\\d{1,3})?");

  private CellSpelling() {}

  public static boolean looksLikeFormula(String text) {
    String start = text.stripLeading();
    return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0;
  }

  /** A list or a map is JSON. */
  public static String write(Object value) {
    if (value instanceof List<?> || value instanceof Map<?, ?>) {
      return escaped(NestedValues.json(value));
    }
    if (!(value instanceof String text)) {
      return PlainInstant.textOf(value);
    }
    boolean guarded =
        looksLikeFormula(text)
            || text.startsWith("'")
            || CsvChunkReader.looksRounded(text)
            || isUnsafe(text);
    return guarded ? "'" + escaped(text.replace("\\", "\\\\")) : text;
  }

  /** The pattern takes longer than all else in a row, and finds nothing in plain ASCII. */
  private static boolean isUnsafe(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || next > '~' || next == ';') {
        return UNSAFE.matcher(text).find();
      }
    }
    return false;
  }

  private static String escaped(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(unsafe -> "\\\\u" + HexFormat.of().toHexDigits(unsafe.group().charAt(0)));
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
