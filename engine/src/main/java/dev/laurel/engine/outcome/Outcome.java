package dev.laurel.engine.outcome;

/** What a player is told: an unlock or a notice. */
public sealed interface Outcome permits Unlock, Notice {
  String player();

  long sequence();

  String achievement();

  long time();

  /** The same with its place in the player's sequence. */
  Outcome numbered(long sequence);
}
