package dev.laurel.topology.query;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.ordered.Standings;
import dev.laurel.engine.player.SavedPlayer;
import dev.laurel.engine.state.Store;
import dev.laurel.engine.view.Trophies;

/**
 * What a {@link Question} is answered from.
 *
 * @param count how many partitions the game has
 */
public record AskedPartition(SavedPartition state, int number, int count, KnownTrophies known) {
  Catalog catalog() {
    return state.catalog();
  }

  Store store() {
    return state.store();
  }

  SavedPlayer player(String name) {
    return new SavedPlayer(catalog().game(), store(), name);
  }

  Trophies trophies(SavedPlayer player) {
    return known.of(player, state.command());
  }

  Standings standings() {
    return Standings.in(catalog(), store());
  }

  /** The asker has found it in the newest catalog, which may not have come this far. */
  Achievement contest(String id) {
    Achievement found = catalog().achievement(id);
    if (found == null || !Contests.isContested(found)) {
      throw LaurelException.unavailable("A deploy is taking effect. Try again shortly.");
    }
    return found;
  }
}
