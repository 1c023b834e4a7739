package dev.laurel.engine;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.yaml.Durations;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.YamlReader;
import java.util.LinkedHashMap;
import java.util.Map;

/** Events as tests write them. */
public final class Events {
  /** A Monday. */
  public static final long START = time("2027-01-04");

  public static final long PRESENT = time("2100-01-01");
  public static final long DAY = 86_400_000;

  private Events() {}

  /** A date, an instant, or a length of time after {@link #START}, such as {@code 5s}. */
  public static long time(String text) {
    long offset = Durations.millis(text);
    return offset == Durations.NONE ? Times.parse(text, GameClock.UTC) : START + offset;
  }

  /** The attributes are YAML, such as {@code weapon: axe, damage: 3}. */
  public static Event event(String id, String player, String type, long time, String attributes) {
    var errors = new Errors();
    var documents = YamlReader.read("attributes", "{" + attributes + "}", errors);
    if (errors.any()) {
      throw new IllegalArgumentException(errors.report());
    }
    var values = new LinkedHashMap<String, Object>();
    ((Node.Mapping) documents.get(0))
        .entries()
        .forEach((name, entry) -> values.put(name, entry.value().plain()));
    return event(id, player, type, time, values);
  }

  public static Event event(
      String id, String player, String type, long time, Map<String, ?> attributes) {
    return new Event(id, player, type, time, Attributes.of(attributes));
  }
}
