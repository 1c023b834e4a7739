package dev.laurel.engine.calendar;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Time zones by name, in any letter case, and offsets. */
public final class Zones {
  private static final Map<String, String> SPELLINGS =
      ZoneId.getAvailableZoneIds().stream()
          .collect(Collectors.toMap(id -> id.toLowerCase(Locale.ROOT), Function.identity()));

  private Zones() {}

  public static @Nullable ZoneId find(String name) {
    String text = name.strip();
    try {
      return ZoneId.of(SPELLINGS.getOrDefault(text.toLowerCase(Locale.ROOT), text));
    } catch (DateTimeException unknown) {
      return null;
    }
  }

  static long offsetMillis(ZoneId zone, long time) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed
            ? fixed
            : zone.getRules().getOffset(Instant.ofEpochMilli(time));
    return offset.getTotalSeconds() * 1000L;
  }
}
