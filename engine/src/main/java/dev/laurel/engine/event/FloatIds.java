package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;

import java.util.regex.Pattern;

/** Ids that a spreadsheet or a data frame has turned into floating-point numbers. */
public final class FloatIds {
  private static final Pattern WITH_EXPONENT =
      Pattern.compile("-?\\d([.,]\\d++[eE]\\+?|[eE]\\+)\\d\\d");
  private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,40})\\.0");

  /** From here on, a double stands for several whole numbers. */
  private static final double INEXACT = 0x1p53;

  private FloatIds() {}

  /**
   * The id as it was before: 1001 for 1001.0.
   *
   * @throws BadEventException if digits were lost
   */
  public static String restored(String field, String id) {
    refuseRounded(field, id);
    if (!looksWhole(id)) {
      return id;
    }
    refuseRounded(field, Double.valueOf(id));
    return id.substring(0, id.length() - 2);
  }

  public static boolean looksWhole(String id) {
    return id.endsWith(".0") && WHOLE.matcher(id).matches();
  }

  public static boolean looksRounded(String id) {
    int end = id.length();
    char mark = end < 5 ? ' ' : id.charAt(end - 3);
    return (mark == '+' || mark == 'e' || mark == 'E') && WITH_EXPONENT.matcher(id).matches();
  }

  /** Rounding would make many players one. A float of 32 bits is exact only up to 2^24. */
  public static void refuseRounded(String field, Object id) {
    boolean rounded =
        id instanceof String text
            ? looksRounded(text)
            : (id instanceof Double real && Math.abs(real) >= INEXACT)
                || (id instanceof Float small && Math.abs(small) >= 0x1p24);
    if (rounded) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE,
          "%s is %s, an id that a spreadsheet or a data frame has rounded. Export that column as text."
              .formatted(quote(field), quote(id)));
    }
  }
}
