package dev.laurel.engine.yaml;

import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lengths of time as a catalog writes them: {@code 500ms}, {@code 1.5h}, {@code 7d}. */
public final class Durations {
  public static final String PATTERN = "([0-9]{1,12}(?:\\.[0-9]{1,6})?) ?(ms|s|m|h|d)";

  /** What {@link #millis} gives for no duration. */
  public static final long NONE = -1;

  private static final Pattern WRITTEN = Pattern.compile(PATTERN);
  private static final Map<String, Long> UNITS =
      Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  // Thousands of years, and far from overflowing when added to a time.
  private static final BigDecimal LONGEST = BigDecimal.valueOf(1L << 50);

  private Durations() {}

  public static long millis(@Nullable String text) {
    Matcher parts = WRITTEN.matcher(text == null ? "" : text);
    if (!parts.matches()) {
      return NONE;
    }
    long unit = UNITS.getOrDefault(parts.group(2), 1L);
    return new BigDecimal(parts.group(1))
        .multiply(BigDecimal.valueOf(unit))
        .min(LONGEST)
        .longValue();
  }
}
