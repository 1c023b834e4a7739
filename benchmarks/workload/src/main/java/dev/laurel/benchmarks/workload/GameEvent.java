package dev.laurel.benchmarks.workload;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event whose text attributes are positions in its type's {@link Choice}s.
 *
 * @param match null except in {@link Workload.Kind#MATCHES}
 */
public record GameEvent(
    String id,
    String player,
    EventType type,
    long time,
    int kind,
    int group,
    int subject,
    int amount,
    @Nullable String match) {

  public GameEvent(
      String id,
      String player,
      EventType type,
      long time,
      int kind,
      int group,
      int subject,
      int amount) {
    this(id, player, type, time, kind, group, subject, amount, null);
  }

  /** The same event, happening then. */
  public GameEvent at(long instant) {
    return new GameEvent(id, player, type, instant, kind, group, subject, amount, match);
  }

  GameEvent in(String name) {
    return new GameEvent(id, player, type, time, kind, group, subject, amount, name);
  }

  /** The attributes as a game sends them. */
  public Map<String, Object> attributes() {
    var attributes = new LinkedHashMap<String, Object>();
    attributes.put(type.kind().name(), type.kind().value(kind));
    attributes.put(type.group().name(), type.group().value(group));
    attributes.put(type.subject().name(), type.subject().value(subject));
    attributes.put(type.amount(), (long) amount);
    if (match != null) {
      attributes.put("match", match);
    }
    return attributes;
  }
}
