package dev.laurel.engine.event;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time as people, spreadsheets and other programs spell it. The time of day is found first,
 * wherever it stands, and what is left is the date.
 *
 * @param wallClock null for a bare date
 */
record WrittenTime(LocalDate day, @Nullable LocalDateTime wallClock, @Nullable ZoneId zone) {
  private static final String OFFSET = "(?:(?:utc|gmt)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?))";
  // A zone's name after an offset, as Java, JavaScript and Go print it, says nothing more.
  private static final String REMARK = "(?:\\[.+]|\\h*\\(.+\\)|\\h+[a-z]{3,4}$)?";
  private static final String ZONE =
      "\\h*(?:"
          + OFFSET
          + REMARK
          + "|(?<utc>z|utc|gmt)\\b"
          + REMARK
          + "|(?<region>[a-z]+/[\\w/-]+))?";
  private static final Pattern TIME_OF_DAY =
      Pattern.compile(
          "(?:^|\\h+at\\h|[t:_\\h])(?<h>\\d\\d?):(?<m>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d+))?)?"
              + "(?:\\h*(?<half>[ap])\\.?m\\b\\.?)?"
              + ZONE,
          CASE_INSENSITIVE);
  private static final Pattern WITHOUT_COLONS =
      Pattern.compile("(?<=\\d)[Tt](\\d\\d)(\\d\\d)(\\d\\d)?(?![\\d:])");

  /** Throws {@link DateTimeException} if it is no time, and {@link BadEventException} if two. */
  static WrittenTime read(String text, @Nullable DateOrder order) {
    String spelled =
        text.indexOf(':') >= 0 && text.indexOf(':') < text.length() - 3
            ? text
            : WITHOUT_COLONS
                .matcher(text)
                .replaceFirst(found -> found.group(3) == null ? "T$1:$2" : "T$1:$2:$3");
    Matcher found = TIME_OF_DAY.matcher(spelled);
    if (!found.find()) {
      return new WrittenTime(WrittenDate.read(text, order), null, null);
    }
    String date = spelled.substring(0, found.start()) + " " + spelled.substring(found.end());
    LocalDate day = WrittenDate.read(date, order);
    return new WrittenTime(day, wallClock(day, found), zone(found));
  }

  private static LocalDateTime wallClock(LocalDate day, Matcher found) {
    int hour = Integer.parseInt(found.group("h"));
    int minute = Integer.parseInt(found.group("m"));
    int second = found.group("s") == null ? 0 : Integer.parseInt(found.group("s"));
    int millis = found.group("f") == null ? 0 : Integer.parseInt(found.group("f") + "00", 0, 3, 10);
    String half = found.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new DateTimeException("past twelve");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    if (hour == 24 && minute + second + millis == 0) {
      return day.plusDays(1).atStartOfDay();
    }
    boolean leapSecond = second == 60 && minute == 59;
    return day.atTime(hour, minute, leapSecond ? 59 : second, millis * 1_000_000);
  }

  private static @Nullable ZoneId zone(Matcher found) {
    String offset = found.group("offset");
    if (offset != null) {
      boolean oneDigitHour = offset.replace(":", "").length() % 2 == 0;
      return ZoneOffset.of(oneDigitHour ? offset.charAt(0) + "0" + offset.substring(1) : offset);
    }
    String region = found.group("region");
    if (region != null) {
      return ZoneId.of(region);
    }
    return found.group("utc") == null ? null : ZoneOffset.UTC;
  }
}
