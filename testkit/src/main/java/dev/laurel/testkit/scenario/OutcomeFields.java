package dev.laurel.testkit.scenario;

import static java.util.stream.Collectors.joining;

import dev.laurel.engine.Enums;
import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An unlock or a notice, with its fields under the names that scenarios use. */
record OutcomeFields(String achievement, Map<String, @Nullable Object> values) {
  static final String NONE = "none";

  static OutcomeFields of(Unlock unlock) {
    var values = new HashMap<String, @Nullable Object>();
    values.put("player", unlock.player());
    values.put("owner", unlock.owner());
    values.put("tier", unlock.tier());
    values.put("scope", unlock.scope());
    values.put("cost", unlock.cost());
    values.put("occurrence", unlock.occurrence());
    values.put("progress", unlock.progress());
    values.put("points", unlock.points());
    values.put("reward", unlock.reward());
    values.put("context", unlock.context());
    values.put("place", unlock.place());
    return new OutcomeFields(unlock.achievement(), values);
  }

  static OutcomeFields of(Notice notice) {
    var values = new HashMap<String, @Nullable Object>();
    values.put("kind", word(notice.kind()));
    values.put("player", notice.player());
    values.put("owner", notice.owner());
    values.put("tier", notice.tier());
    values.put("scope", notice.scope());
    values.put("cost", notice.cost());
    values.put("percent", notice.percent());
    values.put("reason", notice.reason() == null ? null : word(notice.reason()));
    return new OutcomeFields(notice.achievement(), values);
  }

  static String word(Enum<?> value) {
    return Enums.key(value);
  }

  /** Whether what a scenario wrote is this value. A single value stands for a list of it. */
  static boolean same(Node written, @Nullable Object value) {
    if (value instanceof List<?> list) {
      List<Node> items = written.items();
      return items.size() == list.size()
          && IntStream.range(0, list.size()).allMatch(i -> same(items.get(i), list.get(i)));
    }
    if (value instanceof Map<?, ?> map) {
      return written instanceof Mapping mapping
          && mapping.entries().keySet().equals(map.keySet())
          && mapping.entries().values().stream()
              .allMatch(entry -> same(entry.value(), map.get(entry.key().text())));
    }
    return written instanceof Node.Scalar
        && (written.text().equals(show(value))
            || (!(value instanceof String) && show(written.plain()).equals(show(value))));
  }

  /** A value as a scenario would write it. */
  static String show(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(OutcomeFields::show).collect(joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + show(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    return value == null ? NONE : AttributeType.text(value);
  }

  /** Shows the fields that identify it, and those that a scenario {@code asked} about. */
  String describe(Set<String> asked) {
    var shown = new LinkedHashMap<String, @Nullable Object>();
    for (String name :
        List.of("kind", "player", "owner", "tier", "scope", "place", "percent", "reason")) {
      Object value = values.get(name);
      if (value != null && !value.equals(List.of())) {
        shown.put(name, value);
      }
    }
    asked.forEach(name -> shown.put(name, values.get(name)));
    return achievement + " " + show(shown);
  }
}
