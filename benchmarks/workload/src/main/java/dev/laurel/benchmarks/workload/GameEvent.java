package dev.laurel.benchmarks.workload;

import java.util.LinkedHashMap;
import java.util.Map;

/** An event whose text attributes are positions in its type's {@link Choice}s. */
public record GameEvent(
    String id,
    String player,
    EventType type,
    long time,
    int kind,
    int group,
    int subject,
    int amount) {

  /** The attributes as a game sends them. */
  public Map<String, Object> attributes() {
    var attributes = new LinkedHashMap<String, Object>();
    attributes.put(type.kind().name(), type.kind().value(kind));
    attributes.put(type.group().name(), type.group().value(group));
    attributes.put(type.subject().name(), type.subject().value(subject));
    attributes.put(type.amount(), (long) amount);
    return attributes;
  }
}
