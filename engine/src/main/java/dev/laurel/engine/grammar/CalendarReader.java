package dev.laurel.engine.grammar;

import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Zones;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.grammar.Part.Gives;
import dev.laurel.engine.yaml.Errors;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.TreeSet;

/** Reads a {@code calendar:} over the one whose keys it overrides. */
public final class CalendarReader {
  private CalendarReader() {}

  public static Calendar read(Part written, Calendar base, Definitions definitions) {
    if (written.node().entries().isEmpty()) {
      return base;
    }
    var clock = new GameClock(timezone(written, base.clock()), dayStarts(written, base.clock()));
    DayOfWeek chosen = written.choice("week_starts", DayOfWeek.class);
    DayOfWeek weekStarts = chosen == null ? base.weekStarts() : chosen;
    var names =
        new Vocabulary(
            definitions,
            new Calendar(clock, weekStarts, null),
            List.copyOf(definitions.types().declared().keySet()));
    Expression zone = written.expression("zone", names, Gives.TEXT);
    return new Calendar(clock, weekStarts, zone == null ? base.zone() : zone);
  }

  private static ZoneId timezone(Part written, GameClock base) {
    String name = written.node().text("timezone");
    ZoneId zone = name == null ? base.zone() : Zones.find(name);
    if (zone == null && name != null) {
      String near = Errors.suggest(name, new TreeSet<>(ZoneId.getAvailableZoneIds()));
      written.refuse(
          "timezone",
          "`%s` is not a time zone.%s"
              .formatted(
                  name, near.endsWith("?") ? near : " Write it like Europe/Berlin or +02:00."));
    }
    return zone == null ? base.zone() : zone.normalized();
  }

  private static LocalTime dayStarts(Part written, GameClock base) {
    String time = written.node().text("day_starts");
    try {
      return time == null
          ? base.dayStarts()
          : LocalTime.parse(time, DateTimeFormatter.ofPattern("H:mm[:ss]"));
    } catch (DateTimeParseException wrong) {
      written.refuse(
          "day_starts", "`%s` is not a time of day. Write it like \"04:00\".".formatted(time));
      return base.dayStarts();
    }
  }
}
