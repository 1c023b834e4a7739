package dev.laurel.engine.state;

import java.math.BigDecimal;

/** Arithmetic on the two kinds of number that rules know, Long and Double. */
public final class Numbers {
  // From here up, neighbouring doubles are more than a billionth apart.
  private static final double TOO_COARSE_TO_ROUND = 0x1p23;
  private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private Numbers() {}

  public static int compare(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    double x = a.doubleValue();
    double y = b.doubleValue();
    if (x != y) {
      return x < y ? -1 : 1;
    }
    return Math.abs(x) < 0x1p53 ? 0 : exact(a).compareTo(exact(b));
  }

  /** Rules have one zero. Any other value is returned as it is. */
  public static Object withoutNegativeZero(Object value) {
    return value instanceof Double real && real == 0 ? (Object) 0.0 : value;
  }

  /** The sum, which stops at the ends of its type's range. */
  public static Number plus(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return plus(x.longValue(), y.longValue());
    }
    return finite(a.doubleValue() + b.doubleValue());
  }

  public static long plus(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) >= 0 ? sum : a < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  /** A double to nine places, so that 0.1 + 0.2 is 0.3. */
  public static Number rounded(Number number) {
    if (number instanceof Double real && Math.abs(real) < TOO_COARSE_TO_ROUND) {
      return Math.rint(real * 1e9) / 1e9 + 0.0;
    }
    return number;
  }

  /** Adds to a total from which terms are taken again, and which therefore must not round. */
  public static Number exactPlus(Number total, Number term) {
    if (total instanceof Long x && term instanceof Long y && Math.abs(x + (double) y) < 0x1p62) {
      return x + y;
    }
    return exact(total).add(exact(term));
  }

  public static Number exactMinus(Number total, Number term) {
    return term instanceof Long whole && whole != Long.MIN_VALUE
        ? exactPlus(total, -whole)
        : exact(total).subtract(exact(term));
  }

  /** An exact total as a Double or a Long. */
  public static Number narrowed(Number total, boolean fractional) {
    if (fractional) {
      return finite(total.doubleValue());
    }
    return total instanceof BigDecimal big ? big.max(LEAST).min(GREATEST).longValue() : total;
  }

  private static double finite(double real) {
    return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, real));
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal big) {
      return big;
    }
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : new BigDecimal(number.doubleValue());
  }
}
