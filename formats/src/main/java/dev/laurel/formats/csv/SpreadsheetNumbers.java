package dev.laurel.formats.csv;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.row.DecimalMark;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as a spreadsheet shows them: with either decimal mark, and thousands in groups. */
final class SpreadsheetNumbers {
  private static final Pattern WITH_POINT = spelledWith("\\.", ",");
  private static final Pattern WITH_COMMA = spelledWith(",", "\\.");
  private static final Pattern GROUP_GAP = Pattern.compile("['\u2019\\h]");
  private static final int LONGEST = 60;

  private final DecimalMark usual;
  private final Supplier<@Nullable DecimalMark> markOfTheFile;

  /** Spreadsheets separate cells with semicolons where the comma is the decimal mark. */
  SpreadsheetNumbers(char separator, Supplier<@Nullable DecimalMark> markOfTheFile) {
    this.usual = separator == ';' ? DecimalMark.COMMA : DecimalMark.POINT;
    this.markOfTheFile = markOfTheFile;
  }

  private static Pattern spelledWith(String mark, String group) {
    String grouped = "[1-9]\\d{0,2}(?:[" + group + "'\u2019\\h]\\d{3})+";
    return Pattern.compile(
        "[-+\u2212]?(?:" + grouped + "|\\d*)(?:" + mark + "\\d+)?(?:[eE][-+]?\\d+)?");
  }

  /** The only decimal mark with which this is a number, or null. */
  static @Nullable DecimalMark markShownBy(String cell) {
    boolean point = cell.length() <= LONGEST && WITH_POINT.matcher(cell).matches();
    boolean comma = cell.length() <= LONGEST && WITH_COMMA.matcher(cell).matches();
    if (point == comma) {
      return null;
    }
    return point ? DecimalMark.POINT : DecimalMark.COMMA;
  }

  /**
   * The number as JSON spells it, or the cell unchanged if it is none.
   *
   * @param whole whether an int is expected
   * @throws BadEventException if it could be either of two numbers
   */
  String plain(String written, boolean whole) {
    if (isPlain(written) || written.length() > LONGEST) {
      return written;
    }
    String cell = signFirst(narrow(written));
    DecimalMark mark = markShownBy(cell);
    if (mark == null) {
      if (!WITH_POINT.matcher(cell).matches()) {
        return written;
      }
      mark = cell.contains(".") || cell.contains(",") ? settle(cell, whole) : usual;
    }
    return GROUP_GAP
        .matcher(cell)
        .replaceAll("")
        .replace(String.valueOf(mark.other().symbol), "")
        .replace(',', '.')
        .replace('\u2212', '-');
  }

  /** East Asian keyboards type full-width digits and marks. */
  private static String narrow(String cell) {
    char[] chars = cell.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] >= '\uFF01' && chars[i] <= '\uFF5E') {
        chars[i] = (char) (chars[i] - '\uFF01' + '!');
      }
    }
    return new String(chars);
  }

  /** Accountants write minus three as (3) or 3-. */
  private static String signFirst(String cell) {
    if (cell.startsWith("(") && cell.endsWith(")")) {
      return "-" + cell.substring(1, cell.length() - 1);
    }
    return cell.endsWith("-") ? "-" + cell.substring(0, cell.length() - 1) : cell;
  }

  private DecimalMark settle(String cell, boolean whole) {
    DecimalMark known = markOfTheFile.get();
    if (known != null) {
      return known;
    }
    if (whole || cell.indexOf(usual.symbol) >= 0) {
      return usual;
    }
    // Reject the row: if it counted without this value, sending it again with --decimal would be a
    // resend.
    throw new BadEventException(
        Reason.UNREADABLE,
        "The number "
            + quote(cell)
            + " is ambiguous: its mark may group thousands or begin a fraction."
            + " Add --decimal point or --decimal comma.");
  }

  /** Most cells are digits, with at most a point that cannot be taken for grouping them. */
  private static boolean isPlain(String cell) {
    int point = cell.indexOf('.');
    if (point >= 0 && point == cell.length() - 4) {
      return false;
    }
    for (int i = 0; i < cell.length(); i++) {
      if (i != point && (cell.charAt(i) < '0' || cell.charAt(i) > '9')) {
        return false;
      }
    }
    return true;
  }
}
