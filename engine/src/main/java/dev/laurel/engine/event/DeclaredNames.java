package dev.laurel.engine.event;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The keys and columns that a catalog's declarations read. Threads may share one. */
public final class DeclaredNames {
  // A log that has ids for keys would otherwise fill the heap with names.
  private static final int MOST_REMEMBERED = 10_000;

  private final Set<String> exact = new HashSet<>();
  private final Map<String, String> loose = new HashMap<>();
  private final Map<String, String> remembered = new ConcurrentHashMap<>();
  private final Map<String, Set<String>> listsByType = new HashMap<>();

  public DeclaredNames(Map<String, List<Declaration>> declared) {
    declared.forEach(
        (type, attributes) -> {
          var lists = new HashSet<String>();
          for (Declaration attribute : attributes) {
            exact.add(attribute.from());
            loose.putIfAbsent(Layout.loosely(attribute.from()), attribute.from());
            if (attribute.type().list()) {
              lists.add(attribute.from());
            }
          }
          attributes.stream()
              .filter(one -> !one.type().list())
              .forEach(one -> lists.remove(one.from()));
          if (!lists.isEmpty()) {
            listsByType.put(type, lists);
          }
        });
  }

  boolean has(String name) {
    return exact.contains(name);
  }

  /** The catalog's spelling of a key, or the key itself if the catalog has none like it. */
  String spelling(String key) {
    String spelling = remembered.get(key);
    if (spelling == null) {
      spelling = has(key) ? key : loose.getOrDefault(Layout.loosely(key), key);
      if (remembered.size() < MOST_REMEMBERED) {
        remembered.put(key, spelling);
      }
    }
    return spelling;
  }

  /** The event with a list for each declared one that it has as text in brackets. */
  public Event withLists(Event event) {
    Set<String> lists = listsByType.isEmpty() ? null : listsByType.get(event.type());
    if (lists == null
        || lists.stream().noneMatch(name -> isPrinted(event.attributes().get(name)))) {
      return event;
    }
    Map<String, Object> values = event.attributes().toMap();
    values.replaceAll(
        (name, value) ->
            lists.contains(name) && isPrinted(value)
                ? PrintedLists.elements((String) value)
                : value);
    return EventLimits.check(
        new Event(event.id(), event.player(), event.type(), event.time(), Attributes.of(values)));
  }

  private static boolean isPrinted(@Nullable Object value) {
    return value instanceof String text && text.startsWith("[") && text.endsWith("]");
  }
}
