package dev.laurel.schemas;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes an event of what game code gives an {@link EventSender}. */
public final class Events {
  private Events() {}

  /**
   * An event with a copy of the attributes.
   *
   * @throws IllegalArgumentException if the id, player or type is invalid, or an attribute is of an
   *     unsupported type
   */
  public static Event of(
      String id, String player, String type, Instant time, Map<String, ?> attributes) {
    require("id", id);
    require("player", player);
    require("type", type);
    if (type.equals("unlock") || type.startsWith("laurel.")) {
      throw new IllegalArgumentException("The type `" + type + "` is reserved. Choose another.");
    }
    return new Event(id, player, type, time, AttributeValues.of(attributes));
  }

  private static void require(String field, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      throw new IllegalArgumentException("An event's " + field + " cannot be null or empty.");
    }
    for (int i = 0; i < value.length(); i++) {
      // UTF-8 turns half of a surrogate pair into `?`, so two such players would be paid as one.
      if (Character.isSurrogate(value.charAt(i))
          && Character.isBmpCodePoint(value.codePointAt(i++))) {
        throw new IllegalArgumentException(
            "An event's " + field + " holds half of a surrogate pair. Was it cut short?");
      }
    }
  }
}
