package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.Store;
import dev.laurel.engine.state.Table;
import java.util.HashMap;

/**
 * Keeps one partition's {@link Rarity}. Each player's record says which tiers it is counted for.
 */
final class Census {
  private static final int PLAYERS = 1;

  private final Holders<Holder> home;

  Census(Store store) {
    home = new Holders<>(store, 'C', Holder::new);
  }

  void sawNewPlayer() {
    Holder counts = change();
    counts.cells().put(PLAYERS, counts.cells().getLong(PLAYERS) + 1);
    home.edits().keep();
  }

  void unlocked(Player player, Achievement achievement, long tier) {
    if (player.table(Cell.COUNTED.of(achievement)).get(tier) == null) {
      player.put(Cell.COUNTED.of(achievement), tier, true);
      count(achievement, tier, 1);
    }
  }

  void relocked(Player player, Achievement achievement) {
    Table counted = player.table(Cell.COUNTED.of(achievement));
    counted.forEach((tier, unused) -> count(achievement, tier, -1));
    player.discard(counted);
    player.cells().put(Cell.COUNTED.of(achievement), null);
  }

  private void count(Achievement achievement, Object tier, int change) {
    Holder counts = change();
    Table byTier = counts.table(Cell.COUNTED.of(achievement));
    byTier.tally(tier, change);
    counts.cells().put(Cell.COUNTED.of(achievement), byTier);
    home.edits().keep();
  }

  private Holder change() {
    Holder counts = home.get("");
    home.changed(counts);
    return counts;
  }

  Rarity rarity(Catalog catalog) {
    Holder counts = home.get("");
    var holders = new HashMap<Rarity.TierOf, Long>();
    for (Achievement achievement : catalog.achievements()) {
      counts
          .table(Cell.COUNTED.of(achievement))
          .forEach(
              (tier, count) ->
                  holders.put(
                      new Rarity.TierOf(achievement.id(), ((Long) tier).intValue()), (Long) count));
    }
    return new Rarity(counts.cells().getLong(PLAYERS), holders);
  }

  void save() {
    home.save();
  }
}
