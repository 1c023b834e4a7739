package dev.laurel.engine.yaml;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A YAML value. */
public sealed interface Node {
  Place place();

  /** The node as plain values: String, Long, Double, Boolean, List, Map, or null. */
  @Nullable Object plain();

  /** A scalar's text, as it was written. */
  default String text() {
    return "";
  }

  /** A list's items, or anything else alone. */
  default List<Node> items() {
    return List.of(this);
  }

  /** A text, number, bool or null. */
  record Scalar(Place place, @Override String text, @Nullable Object value, boolean quoted)
      implements Node {
    @Override
    public @Nullable Object plain() {
      return value;
    }
  }

  /** A list. */
  record Items(Place place, @Override List<Node> items) implements Node {
    @Override
    public Object plain() {
      var values = new ArrayList<@Nullable Object>();
      items.forEach(item -> values.add(item.plain()));
      return values;
    }
  }

  /** What stands in for a value whose error has been reported. */
  record Broken(Place place) implements Node {
    @Override
    public @Nullable Object plain() {
      return null;
    }
  }

  /** A key and its value. */
  record Entry(Scalar key, Node value) {}

  /** A map, in the order written. */
  record Mapping(Place place, Map<String, Entry> entries) implements Node {
    public static Mapping empty(Place place) {
      return new Mapping(place, Map.of());
    }

    /** Whether the key was written, even with a broken value. */
    public boolean has(String key) {
      return entries.containsKey(key);
    }

    /** The key's value, unless it is absent or broken. */
    public @Nullable Node get(String key) {
      Entry entry = entries.get(key);
      return entry == null || entry.value() instanceof Broken ? null : entry.value();
    }

    public @Nullable String text(String key) {
      return get(key) instanceof Scalar scalar ? scalar.text() : null;
    }

    public @Nullable Number number(String key) {
      return get(key) instanceof Scalar scalar && scalar.value() instanceof Number n ? n : null;
    }

    public long whole(String key, long fallback) {
      Number number = number(key);
      return number == null ? fallback : number.longValue();
    }

    public boolean isTrue(String key) {
      return get(key) instanceof Scalar scalar && Boolean.TRUE.equals(scalar.value());
    }

    public List<Node> items(String key) {
      Node value = get(key);
      return value == null ? List.of() : value.items();
    }

    /** The map under a key, or an empty one. */
    public Mapping mapping(String key) {
      return get(key) instanceof Mapping inner ? inner : empty(place);
    }

    /** Where the key stands or, if it is absent, the map. */
    public Place placeOf(String key) {
      Entry entry = entries.get(key);
      return entry == null ? place : entry.key().place();
    }

    @Override
    public Map<Object, @Nullable Object> plain() {
      var values = new LinkedHashMap<Object, @Nullable Object>();
      entries.forEach(
          (name, entry) ->
              values.put(
                  entry.key().value() instanceof Long whole ? whole : name, entry.value().plain()));
      return values;
    }
  }
}
