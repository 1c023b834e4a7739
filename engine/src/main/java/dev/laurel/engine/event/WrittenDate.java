package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;
import static java.lang.Integer.parseInt;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date in its common spellings: year first, year last, or with the month's English name. */
final class WrittenDate {
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,\\h]+)?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final String NAME = "(?<month>[a-z]{3,9})";
  private static final String GAP = "[-/.,\\h]+";

  private static final Pattern YEAR_FIRST = whole("(\\d{4})[-/.]\\h?(\\d\\d?)[-/.]\\h?(\\d\\d?)");
  private static final Pattern COMPACT = whole("(\\d{4})(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_LAST = whole("(\\d\\d?)([-/.])\\h?(\\d\\d?)\\2\\h?" + YEAR);
  private static final Pattern DAY_THEN_NAME = whole(DAY + GAP + NAME + GAP + YEAR);
  private static final Pattern NAME_THEN_DAY = whole(NAME + GAP + DAY + GAP + YEAR);
  private static final Pattern ISO_WEEK = whole("(\\d{4}-W\\d\\d-\\d)");
  private static final Pattern ISO_ORDINAL = whole("(\\d{4})-(\\d{3})");
  private static final Pattern DAY_AND_MONTH =
      Pattern.compile("(?<![\\d/-])(\\d\\d?)([-/])(\\d\\d?)\\2\\d\\d");

  private WrittenDate() {}

  private static Pattern whole(String date) {
    return Pattern.compile("\\h*" + WEEKDAY + date + "[.,\\h]*", Pattern.CASE_INSENSITIVE);
  }

  static LocalDate read(String text, @Nullable DateOrder order) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.matches() || date.usePattern(COMPACT).matches()) {
      return LocalDate.of(
          parseInt(date.group(1)), parseInt(date.group(2)), parseInt(date.group(3)));
    }
    if (date.usePattern(YEAR_LAST).matches()) {
      int first = parseInt(date.group(1));
      int second = parseInt(date.group(3));
      return (order == null ? orderOf(date, first, second) : order) == DateOrder.DMY
          ? LocalDate.of(year(date), second, first)
          : LocalDate.of(year(date), first, second);
    }
    if (date.usePattern(DAY_THEN_NAME).matches() || date.usePattern(NAME_THEN_DAY).matches()) {
      return LocalDate.of(year(date), month(date.group("month")), parseInt(date.group("day")));
    }
    if (date.usePattern(ISO_WEEK).matches()) {
      return LocalDate.parse(date.group(1), DateTimeFormatter.ISO_WEEK_DATE);
    }
    if (date.usePattern(ISO_ORDINAL).matches()) {
      return LocalDate.ofYearDay(parseInt(date.group(1)), parseInt(date.group(2)));
    }
    throw new DateTimeException("no date");
  }

  static @Nullable DateOrder orderShownBy(String text) {
    Matcher date = DAY_AND_MONTH.matcher(text);
    return date.find() ? orderShownBy(parseInt(date.group(1)), parseInt(date.group(3))) : null;
  }

  private static @Nullable DateOrder orderShownBy(int first, int second) {
    if ((first > 12) == (second > 12)) {
      return null;
    }
    return first > 12 ? DateOrder.DMY : DateOrder.MDY;
  }

  private static DateOrder orderOf(Matcher date, int first, int second) {
    // Those who write dates with dots put the day first.
    if (date.group(2).equals(".") || first == second || Math.min(first, second) > 12) {
      return DateOrder.DMY;
    }
    DateOrder shown = orderShownBy(first, second);
    if (shown == null) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE,
          "The date "
              + quote(date.group().strip())
              + " is ambiguous: the day or the month may come first. Write it like 2027-01-03"
              + " or, for a file of events, add --date-order dmy or --date-order mdy.");
    }
    return shown;
  }

  /** Two digits are a year from 1969 to 2068, as in POSIX. */
  private static int year(Matcher date) {
    int year = parseInt(date.group("year"));
    return date.group("year").length() == 4 ? year : year + (year < 69 ? 2000 : 1900);
  }

  private static Month month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return month;
      }
    }
    throw new DateTimeException("no month");
  }
}
