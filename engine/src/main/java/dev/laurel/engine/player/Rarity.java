package dev.laurel.engine.player;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.state.Store;
import java.util.HashMap;
import java.util.Map;

/**
 * How many players hold each tier, of those who have had an event or an unlock. A player holds a
 * tier from its first unlock, in any scope, until it is relocked or revoked in all. An owner's
 * relock takes nothing from those who were paid.
 *
 * @param holders leaves out the tiers that no one holds
 */
public record Rarity(long players, Map<TierOf, Long> holders) {
  /** A tier, by its achievement's id and its own number. */
  public record TierOf(String achievement, int tier) {}

  /** One partition's, as its store has it. */
  public static Rarity in(Catalog catalog, Store store) {
    return new RarityCounter(store).rarity(catalog);
  }

  /** Joins the counts of two partitions. */
  public Rarity plus(Rarity other) {
    var both = new HashMap<>(holders);
    other.holders.forEach((tier, count) -> both.merge(tier, count, Long::sum));
    return new Rarity(players + other.players, both);
  }
}
