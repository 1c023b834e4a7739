package dev.laurel.converter;

import dev.laurel.schemas.Event;
import dev.laurel.schemas.Events;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Makes an event of {@link PlainValues}, laid out as JSON on the events topic is. */
final class SourceEvents {
  private static final double FIRST_SECONDS = 1e8;
  private static final double FIRST_MILLIS = 1e11;
  private static final double PAST_MILLIS = 1e14;

  private SourceEvents() {}

  static Event of(Map<?, ?> fields) {
    var rest = new LinkedHashMap<String, @Nullable Object>();
    fields.forEach((name, value) -> rest.put(name.toString(), value));
    String id = text(rest, "id");
    String player = text(rest, "player");
    String type = text(rest, "type");
    Instant time = time(rest.remove("time"));
    if (rest.get("attributes") instanceof Map<?, ?> nested) {
      rest.remove("attributes");
      nested.forEach((name, value) -> rest.put(name.toString(), value));
    }
    try {
      return Events.of(id, player, type, time, rest);
    } catch (IllegalArgumentException unfit) {
      throw new DataException(unfit.getMessage(), unfit);
    }
  }

  /** A source's decimal key arrives as a double, and is its digits. */
  private static String text(Map<String, @Nullable Object> fields, String name) {
    Object value = fields.remove(name);
    if (value instanceof Double real && real == Math.rint(real) && Math.abs(real) < 0x1p53) {
      return Long.toString(real.longValue());
    }
    if (value instanceof String || value instanceof Number) {
      return value.toString();
    }
    throw new DataException(
        "An event needs `%s`, as text. Rename a field to that with a transform.".formatted(name));
  }

  private static Instant time(@Nullable Object value) {
    if (value instanceof Number number
        && number.doubleValue() >= FIRST_SECONDS
        && number.doubleValue() < PAST_MILLIS) {
      double count = number.doubleValue();
      return Instant.ofEpochMilli(Math.round(count < FIRST_MILLIS ? count * 1000 : count));
    }
    try {
      return OffsetDateTime.parse(String.valueOf(value).replace(' ', 'T')).toInstant();
    } catch (DateTimeException other) {
      throw new DataException(
          "An event needs `time`: a timestamp, ISO 8601 with an offset, or epoch seconds or"
              + " milliseconds.",
          other);
    }
  }
}
