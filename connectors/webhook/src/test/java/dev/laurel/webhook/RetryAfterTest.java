package dev.laurel.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "120 | 120",
        "Mon, 05 Jan 2026 12:00:30 GMT | 30",
        "Mon, 05 Jan 2026 11:00:00 GMT | 0",
        "86400 | 3600",
        "99999999999999999999999 | 3600",
        "-5 | 0",
        "soon | 0"
      })
  void secondsOrADateUpToAnHour(String header, long seconds) {
    assertThat(RetryAfter.parse(header, Instant.parse("2026-01-05T12:00:00Z"))).hasSeconds(seconds);
  }
}
