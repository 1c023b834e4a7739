package dev.laurel.engine.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private static final GameClock BERLIN =
      new GameClock(ZoneId.of("Europe/Berlin"), LocalTime.of(4, 0));
  private static final Times IN_A_FILE = new Times(BERLIN, null, null);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-24T22:30:00Z",
        "2026-03-24t22:30:00z",
        "2026-03-24T22:30Z",
        "2026-03-24T22:30:00.000000Z",
        "2026-03-24T22:30:00,000Z",
        "2026-03-24T23:30:00+01:00",
        "2026-03-24T23:30:00+0100",
        "2026-03-24 23:30:00+01",
        "2026-03-24T17:00:00-05:30",
        "2026-03-24 22:30:00 UTC",
        "2026-03-24 23:30:00 GMT+1",
        "2026-03-24 23:30:00 +0100 CET",
        "2026-03-24 23:30:00 Europe/Berlin",
        "2026-03-24T23:30+01:00[Europe/Berlin]",
        "20260324T223000Z",
        "20260324T2330+01:00",
        "2026-W13-2T22:30:00Z",
        "2026-083T22:30:00Z",
        "Tue, 24 Mar 2026 22:30:00 GMT",
        "Tue Mar 24 22:30:00 UTC 2026",
        "Tue Mar 24 2026 23:30:00 GMT+0100 (Central European Standard Time)",
        "24/Mar/2026:23:30:00 +0100",
        " 2026-03-24T22:30:00Z ",
        "1774391400",
        "1774391400000",
        "1774391400.0",
        "1.7743914E9"
      })
  void aTimeThatNamesItsInstantIsReadOnTheTopic(String text) {
    assertThat(read(Times.STRICT, text)).isEqualTo("2026-03-24T22:30:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-24T23:30:00",
        "2026-03-24 23:30",
        "2026/3/24 23:30:00",
        "24.03.2026 23:30",
        "24.3.26, 23:30",
        "24/03/2026 23:30",
        "24-03-2026 23:30",
        "3/24/2026 11:30:00 PM",
        "3/24/26 11:30\u202Fpm",
        "24-Mar-26 23:30",
        "March 24th, 2026 at 11:30 p.m.",
        "Tuesday, 24 March 2026 23:30"
      })
  void aTimeWithoutAnOffsetIsTheGamesInAFileAndRejectedOnTheTopic(String text) {
    assertThat(read(IN_A_FILE, text)).isEqualTo("2026-03-24T22:30:00Z");
    assertThatThrownBy(() -> Times.STRICT.read(text)).hasMessageContaining("no offset");
  }

  @Test
  void aBareDateIsTheStartOfThatGameDay() {
    assertThat(Instant.ofEpochMilli(Times.parse("2026-07-01", BERLIN)))
        .isEqualTo("2026-07-01T02:00:00Z");
    assertThatThrownBy(() -> Times.STRICT.read("2026-07-01")).hasMessageContaining("no offset");
  }

  @ParameterizedTest
  @CsvSource({
    "1916-07-02T12:00:00.5Z, 1916-07-02T12:00:00.500Z",
    "1969-12-31T23:59:59.9999Z, 1969-12-31T23:59:59.999Z",
    "2026-03-24T24:00:00Z, 2026-03-25T00:00:00Z",
    "2016-12-31T23:59:60Z, 2016-12-31T23:59:59Z",
    "2026-03-24 12:05 AM UTC, 2026-03-24T00:05:00Z",
    "2026-03-24 12:05 PM UTC, 2026-03-24T12:05:00Z",
    "2026-03-29 02:30, 2026-03-29T01:30:00Z",
    "2026-10-25 02:30, 2026-10-25T00:30:00Z",
    "01.02.2024 01:00, 2024-02-01T00:00:00Z",
    "02/02/2024 01:00, 2024-02-02T00:00:00Z"
  })
  void theEdgesOfTheClockAreReadRight(String text, String instant) {
    assertThat(read(IN_A_FILE, text)).isEqualTo(instant);
  }

  @Test
  void anAmbiguousDateNamesTheOptionThatSettlesIt() {
    assertThatThrownBy(() -> IN_A_FILE.read("01/02/2024 01:00"))
        .hasMessageContainingAll("`01/02/2024` is ambiguous", "--date-order");
    assertThat(read(new Times(BERLIN, null, DateOrder.DMY), "01/02/2024 01:00"))
        .isEqualTo("2024-02-01T00:00:00Z");
    assertThat(read(new Times(BERLIN, null, DateOrder.MDY), "01/02/2024 01:00"))
        .isEqualTo("2024-01-02T00:00:00Z");
  }

  @Test
  void theSizeOfANumberTellsSecondsFromMilliseconds() {
    assertThat(IN_A_FILE.read(100_000_000L)).isEqualTo(100_000_000_000L);
    assertThat(IN_A_FILE.read(99_999_999_999L)).isEqualTo(99_999_999_999_000L);
    assertThat(IN_A_FILE.read(100_000_000_000L)).isEqualTo(100_000_000_000L);
    assertThat(IN_A_FILE.read(1774391400.123)).isEqualTo(1774391400123L);
  }

  @ParameterizedTest
  @ValueSource(longs = {-5, 0, 20260324, 99_999_999, 100_000_000_000_000L})
  void anyOtherNumberNeedsItsUnit(long number) {
    assertThatThrownBy(() -> IN_A_FILE.read(number)).hasMessageContaining("--time-unit");
  }

  @ParameterizedTest
  @CsvSource({
    "S, -86400, 1969-12-31T00:00:00Z",
    "MS, 5, 1970-01-01T00:00:00.005Z",
    "US, 1774391400123456, 2026-03-24T22:30:00.123Z",
    "NS, 1774391400123456789, 2026-03-24T22:30:00.123Z",
    "EXCEL, 46105.9791666667, 2026-03-24T22:30:00Z",
    "EXCEL, 46105, 2026-03-24T03:00:00Z"
  })
  void aUnitSaysWhatNumbersCount(EpochUnit unit, String number, String instant) {
    assertThat(read(new Times(BERLIN, unit, null), number)).isEqualTo(instant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "yesterday",
        "23:30",
        "2026-02-30T10:00:00Z",
        "2026-13-01T10:00:00Z",
        "2026-03-24T25:00:00Z",
        "2026-03-24T10:00:00+25:00",
        "2026-03-24T10:00:00Zulu",
        "2026-03-24 10:00:00 CST",
        "2026-03-24 13:00 PM",
        "0000-01-01T00:00:00Z",
        "31/31/2026",
        "9e99"
      })
  void whatIsNoTimeIsRejected(String text) {
    assertThatThrownBy(() -> IN_A_FILE.read(text)).isInstanceOf(BadEventException.class);
  }

  @Test
  void everyIsoInstantIsReadAsJavaWroteIt() {
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      long time = random.nextLong(-9_000_000_000_000L, 9_000_000_000_000L);
      var offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-72, 73));
      String text =
          DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
              Instant.ofEpochMilli(time).atOffset(offset));

      assertThat(Times.STRICT.read(text)).as(text).isEqualTo(time);
      assertThat(Times.STRICT.read(text.replace('T', ' '))).as(text).isEqualTo(time);
    }
  }

  private static Instant read(Times times, String text) {
    return Instant.ofEpochMilli(times.read(text));
  }

  @Test
  void timeIsWrittenAsTheJdkWritesIt() {
    LongStream edges =
        LongStream.of(0, -1, 1, 10, 999, 1_000, 253_402_300_799_999L, 253_402_300_800_000L);
    LongStream.concat(
            edges,
            new Random(1).longs(20_000, 0, 1L << 48).map(n -> n % 3 == 0 ? n - n % 1_000 : n))
        .forEach(
            millis ->
                assertThat(PlainInstant.write(millis))
                    .isEqualTo(Instant.ofEpochMilli(millis).toString()));
  }
}
