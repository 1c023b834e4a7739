package dev.laurel.engine.outcome;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a player is told: an unlock or a notice. */
public sealed interface Outcome permits Unlock, Notice {
  String player();

  long sequence();

  String achievement();

  @Nullable String owner();

  int tier();

  List<String> scope();

  long time();

  @Nullable String event();

  /** The same with its place in the player's sequence. */
  Outcome numbered(long sequence);
}
