package dev.laurel.engine.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values that hold others: a JSON object in a cell, or a list of keys and values as analytics
 * services export it. Their parts get dotted names, as those of a nested object do.
 */
public final class PackedValues {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(EventLimits.DEEPEST).build())
          .build();

  /** A quoted text, which is passed over, or a word that Python spells otherwise than JSON. */
  private static final Pattern PYTHON_WORD =
      Pattern.compile(
          "'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?|\\b(True|False|None|nan)\\b");

  private PackedValues() {}

  /**
   * Whether it is worth trying to {@link #unpack}. Nearly all values fail at their first character.
   */
  static boolean mayBePacked(Object value) {
    if (value instanceof String text) {
      return text.startsWith("{") || (text.startsWith("[") && text.indexOf('{') > 0);
    }
    return !(value instanceof Number)
        && value instanceof List<?> list
        && !list.isEmpty()
        && list.get(0) instanceof String first
        && first.startsWith("{");
  }

  /** Whether the attribute's parts are among these, so that it need not be declared itself. */
  public static boolean wasUnpacked(Attributes attributes, int index) {
    if (!mayBePacked(attributes.value(index))) {
      return false;
    }
    String prefix = prefix(attributes.name(index));
    for (int i = index + 1; i < attributes.size(); i++) {
      if (attributes.name(i).startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Gives nothing for a value that only looked packed. */
  static void unpack(String name, Object value, BiConsumer<String, Object> parts) {
    Object tree =
        value instanceof List<?> elements
            ? elements.stream().map(element -> parse(element.toString())).toList()
            : parse(value.toString());
    flatten(prefix(name), members(tree), parts);
  }

  private static String prefix(String name) {
    return name.equals("attributes") ? "" : name + ".";
  }

  private static Object parse(String text) {
    String json =
        !text.contains("'")
            ? text
            : PYTHON_WORD
                .matcher(text)
                .replaceAll(
                    found ->
                        switch (String.valueOf(found.group(1))) {
                          case "True" -> "true";
                          case "False" -> "false";
                          case "None", "nan" -> "null";
                          default -> "$0";
                        });
    try (JsonParser parser = JSON.createParser(json)) {
      Object tree = parser.nextToken() == null ? null : JsonEvents.tree(parser);
      return tree != null && parser.nextToken() == null ? tree : text;
    } catch (IOException notJson) {
      return text;
    }
  }

  private static void flatten(String prefix, Map<?, ?> members, BiConsumer<String, Object> parts) {
    members.forEach(
        (key, value) -> {
          if (value instanceof List<?> list && list.stream().noneMatch(PackedValues::isNested)) {
            parts.accept(prefix + key, list.stream().filter(Objects::nonNull).toList());
          } else if (isNested(value)) {
            flatten(prefix + key + ".", members(value), parts);
          } else if (value != null) {
            parts.accept(prefix + key, value);
          }
        });
  }

  private static boolean isNested(@Nullable Object value) {
    return value instanceof Map<?, ?> || value instanceof List<?>;
  }

  /** An object's members, or the pairs of a list that holds nothing else. */
  private static Map<?, ?> members(Object tree) {
    if (!(tree instanceof List<?> list)) {
      return tree instanceof Map<?, ?> object ? object : Map.of();
    }
    var members = new LinkedHashMap<String, @Nullable Object>();
    for (Object element : list) {
      if (!(element instanceof Map<?, ?> pair)
          || pair.size() > 2
          || !(member(pair, "key") instanceof String key)) {
        return Map.of();
      }
      members.putIfAbsent(key, typed(member(pair, "value")));
    }
    return members;
  }

  private static @Nullable Object member(Map<?, ?> object, String name) {
    for (Map.Entry<?, ?> entry : object.entrySet()) {
      if (Layout.areAlike(entry.getKey().toString(), name)) {
        return entry.getValue();
      }
    }
    return null;
  }

  /** The one that is set of string_value, int_value and their like. Big ints come as text. */
  private static @Nullable Object typed(@Nullable Object value) {
    if (value instanceof Map<?, ?> kinds) {
      for (Map.Entry<?, ?> kind : kinds.entrySet()) {
        String name = Layout.loosely(kind.getKey().toString());
        if (kind.getValue() != null && name.endsWith("value")) {
          return name.equals("intvalue") && parse(kind.getValue().toString()) instanceof Long whole
              ? whole
              : kind.getValue();
        }
      }
    }
    return value;
  }
}
