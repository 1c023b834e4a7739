package dev.laurel.topology.query;

import java.util.List;

/**
 * Every tier of the catalog, in its order.
 *
 * @param players those who have had an event or an unlock
 */
public record GameRarity(String game, long players, List<Row> tiers) {
  /** The percentage is rounded to three significant digits, so a rare tier never reads 0. */
  public record Row(String achievement, int tier, String name, long holders, double percent) {}
}
