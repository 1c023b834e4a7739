package dev.laurel.webhook;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/** Reads the header {@code Retry-After}. */
final class RetryAfter {
  // One wrong answer must not delay a reward for days.
  private static final Duration LONGEST = Duration.ofHours(1);
  private static final int MOST_DIGITS = 9;

  private RetryAfter() {}

  /** Seconds or an HTTP date. Anything else asks for no wait. */
  static Duration parse(String header, Instant now) {
    String text = header.strip();
    Duration wait;
    if (text.matches("\\d+")) {
      wait = text.length() > MOST_DIGITS ? LONGEST : Duration.ofSeconds(Long.parseLong(text));
    } else {
      try {
        wait =
            Duration.between(now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
      } catch (DateTimeParseException neither) {
        return Duration.ZERO;
      }
    }
    return wait.isNegative() ? Duration.ZERO : wait.compareTo(LONGEST) > 0 ? LONGEST : wait;
  }
}
