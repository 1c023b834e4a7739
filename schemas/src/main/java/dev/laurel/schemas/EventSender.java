package dev.laurel.schemas;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** All that game code needs of Laurel. The client is one, and so is the test kit. */
@FunctionalInterface
public interface EventSender {
  /**
   * Reports something that happens now, and returns at once.
   *
   * @return completes when the event is stored or has failed; game code may ignore it
   * @throws IllegalArgumentException if the player or type is empty, the type is reserved, or an
   *     attribute is of no type that an event can carry
   */
  CompletableFuture<?> send(String player, String type, Map<String, ?> attributes);

  /** Reports an event that has no attributes. */
  default CompletableFuture<?> send(String player, String type) {
    return send(player, type, Map.of());
  }
}
