package dev.laurel.engine.event;

/**
 * A fact about one player.
 *
 * @param time when it happened in the game, in epoch milliseconds
 */
public record Event(String id, String player, String type, long time, Attributes attributes) {
  /** The same as another player's. */
  public Event of(String other) {
    return new Event(id, other, type, time, attributes);
  }
}
