package dev.laurel.engine.event;

import dev.laurel.engine.Enums;
import dev.laurel.engine.state.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The declared type of an attribute: a scalar, or a list of one. */
public record AttributeType(Scalar scalar, boolean list) {
  /** The types that a single value can have. */
  public enum Scalar {
    STRING,
    INT,
    DOUBLE,
    BOOL
  }

  // Longer text is no number that fits, and parsing it would take quadratic time.
  private static final int LONGEST_NUMBER = 400;

  private static final Pattern PADDED = Pattern.compile("-?\\d++\\.(\\d|\\d{3,40})0");

  /** The value as this type, or null if converting would lose something. */
  public @Nullable Object convert(Object value) {
    if (!list) {
      return convertScalar(value);
    }
    List<?> elements = value instanceof List<?> many ? many : List.of(value);
    var converted = new ArrayList<Object>(elements.size());
    for (Object element : elements) {
      Object one = convertScalar(element);
      if (one == null) {
        return null;
      }
      converted.add(one);
    }
    return converted;
  }

  private @Nullable Object convertScalar(Object value) {
    if (value instanceof List<?> || (value instanceof Double real && !Double.isFinite(real))) {
      return null;
    }
    return switch (scalar) {
      case STRING -> value instanceof String ? value : text(value);
      case INT -> value instanceof Long ? value : whole(value);
      case DOUBLE -> value instanceof Double ? Numbers.withoutNegativeZero(value) : real(value);
      case BOOL -> value instanceof Boolean ? value : truth(value);
    };
  }

  /** A value as text, whole numbers without a fraction. */
  public static String text(Object value) {
    return value instanceof Double real && Double.isFinite(real)
        ? BigDecimal.valueOf(real).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  private static @Nullable Long whole(Object value) {
    BigDecimal number = number(value);
    try {
      return number == null ? null : number.longValueExact();
    } catch (ArithmeticException fractionOrTooLarge) {
      return null;
    }
  }

  private static @Nullable Double real(Object value) {
    if (value instanceof Long whole) {
      double real = whole.doubleValue();
      return real != 0x1p63 && (long) real == whole ? real : null;
    }
    BigDecimal number = number(value);
    if (number == null) {
      return null;
    }
    double real = number.doubleValue();
    // A long fraction is rounded, as in any double. A long run of digits is an id or a count.
    boolean losesDigits =
        Double.isInfinite(real)
            || (number.scale() == 0
                && Math.abs(real) >= 0x1p53
                && number.compareTo(new BigDecimal(real)) != 0
                && number.compareTo(BigDecimal.valueOf(real)) != 0);
    return losesDigits ? null : real + 0.0;
  }

  /**
   * Whether text such as 1.10 has a last zero that it would lose as a number. 1.100 may be
   * thousands.
   */
  public static boolean isPadded(String text) {
    return text.endsWith("0") && PADDED.matcher(text).matches();
  }

  private static @Nullable BigDecimal number(Object value) {
    if (value instanceof Double real) {
      return new BigDecimal(real);
    }
    try {
      return value instanceof String text && mayBeNumber(text)
          ? new BigDecimal(text.strip())
          : null;
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  /**
   * Avoids a NumberFormatException for plain words, which costs more than the rest of the event.
   */
  private static boolean mayBeNumber(String text) {
    String bare = text.length() <= LONGEST_NUMBER ? text.strip() : "";
    return !bare.isEmpty() && !Character.isLetter(bare.charAt(0));
  }

  private static @Nullable Boolean truth(Object value) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> null;
    };
  }

  /** The type as a catalog spells it. */
  @Override
  public String toString() {
    String name = Enums.key(scalar);
    return list ? "[" + name + "]" : name;
  }
}
