package dev.laurel.schemas;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the values that Java code has at hand into those that an event carries. */
final class AttributeValues {
  // Far above real use. It stops a map that contains itself.
  private static final int DEEPEST = 32;

  private AttributeValues() {}

  /** A copy, with nested maps flattened to dotted names and nulls left out. */
  static Map<String, Object> of(Map<String, ?> attributes) {
    var flat = new LinkedHashMap<String, Object>();
    flatten("", attributes, flat, 0);
    return flat;
  }

  private static void flatten(String prefix, Map<?, ?> map, Map<String, Object> flat, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("Attributes are nested over " + DEEPEST + " maps deep.");
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String name = depth == 0 ? String.valueOf(entry.getKey()) : prefix + entry.getKey();
      Object value = entry.getValue();
      if (value instanceof Map<?, ?> nested) {
        flatten(name + ".", nested, flat, depth + 1);
      } else if (value != null && flat.put(name, convert(name, value)) != null) {
        throw new IllegalArgumentException("The attribute `" + name + "` is given twice.");
      }
    }
  }

  private static Object convert(String name, Object value) {
    if (!(value instanceof Collection<?> elements)) {
      return scalar(name, value);
    }
    var list = new ArrayList<>(elements.size());
    for (@Nullable Object element : elements) {
      if (element != null) {
        list.add(scalar(name, element));
      }
    }
    return list;
  }

  private static Object scalar(String name, Object value) {
    if (value instanceof String
        || value instanceof Long
        || value instanceof Boolean
        || value instanceof Double) {
      return value;
    }
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    if (value instanceof Float) {
      // Widening would turn 0.1f into 0.10000000149, which no rule's 0.1 equals.
      return Double.valueOf(value.toString());
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    if (value instanceof CharSequence || value instanceof Character || value instanceof UUID) {
      return value.toString();
    }
    throw new IllegalArgumentException(
        "The attribute `%s` holds a %s. Give text, a number, a boolean or a collection of those."
            .formatted(name, value.getClass().getTypeName()));
  }
}
