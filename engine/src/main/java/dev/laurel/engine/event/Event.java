package dev.laurel.engine.event;

/**
 * A fact about one player.
 *
 * @param time when it happened in the game, in epoch milliseconds
 */
public record Event(String id, String player, String type, long time, Attributes attributes) {}
