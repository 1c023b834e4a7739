package dev.laurel.topology.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.laurel.engine.player.SavedPlayer;
import dev.laurel.engine.view.Trophies;

/** Caches the trophies worked out from each player's log, so that a long log is read only once. */
public final class KnownTrophies {
  /** A log only grows, except at a command, which may erase it. */
  private record Known(int command, Trophies trophies) {}

  private final Cache<String, Known> byPlayer =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Runtime.getRuntime().maxMemory() / 16)
          .<String, Known>weigher((player, known) -> known.trophies().weight())
          .build();

  Trophies of(SavedPlayer player, int command) {
    if (player.sequence() == 0) {
      return Trophies.NONE;
    }
    String name = player.holder().name();
    Known known = byPlayer.getIfPresent(name);
    Trophies before =
        known != null && known.command() == command ? known.trophies() : Trophies.NONE;
    Trophies now = before.upTo(player);
    if (now.sequence() != before.sequence()) {
      byPlayer.put(name, new Known(command, now));
    }
    return now;
  }
}
