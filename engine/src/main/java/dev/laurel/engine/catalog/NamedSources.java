package dev.laurel.engine.catalog;

import dev.laurel.engine.calendar.Zones;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.engine.event.EpochUnit;
import dev.laurel.engine.event.SourceSettings;
import dev.laurel.engine.grammar.Part;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A catalog's {@code sources}. No rule depends on them. */
public final class NamedSources {
  private NamedSources() {}

  /** By name. */
  public static Map<String, SourceSettings> of(Catalog catalog) {
    return new CatalogReader(catalog.files(), Map.of()).sources();
  }

  static Map<String, SourceSettings> read(Part written) {
    var sources = new LinkedHashMap<String, SourceSettings>();
    written
        .node()
        .entries()
        .keySet()
        .forEach(name -> sources.put(name, source(written.inner(name))));
    return sources;
  }

  private static SourceSettings source(Part source) {
    Mapping node = source.node();
    Map<String, String> map = columns(source.inner("map"));
    String type = node.text("type");
    if (type != null && (type.isEmpty() || map.containsKey("type"))) {
      source.refuse("type", "Give either `type` with a name, or its column under `map`.");
    }
    String zoneName = node.text("zone");
    ZoneId zone = zoneName == null ? null : Zones.find(zoneName);
    if (zoneName != null && zone == null) {
      source.refuse(
          "zone",
          "`%s` is no time zone. Write one such as UTC or Europe/Berlin.".formatted(zoneName));
    }
    return new SourceSettings(
        map,
        type,
        node.items("nulls").stream().map(Node::text).toList(),
        word(node, "time_unit", EpochUnit.class),
        word(node, "date_order", DateOrder.class),
        node.text("decimal"),
        zone);
  }

  private static Map<String, String> columns(Part map) {
    var columns = new LinkedHashMap<String, String>();
    for (String field : SourceSettings.ENVELOPE) {
      if (map.node().get(field) != null) {
        String mapping =
            map.node().items(field).stream().map(Node::text).collect(Collectors.joining(","));
        String mistake = SourceSettings.mistakeIn(field, mapping);
        if (mistake != null) {
          map.refuse(field, mistake);
        }
        columns.put(field, mapping);
      }
    }
    return columns;
  }

  private static <E extends Enum<E>> @Nullable E word(Mapping node, String key, Class<E> words) {
    String word = node.text(key);
    return word == null ? null : Enum.valueOf(words, word.toUpperCase(Locale.ROOT));
  }
}
