package dev.laurel.engine.catalog;

import dev.laurel.engine.stored.Stored;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The seats of one edition. It is stored with its deploy, so state never depends on how a later
 * version of Laurel would compare two catalogs.
 *
 * @param numbersUsed the greatest number given out so far
 * @param seats by id, for every achievement that was ever deployed
 * @param shadows the numbers under which this edition's backfill folds unchanged achievements
 *     again, unheard, because refolded ones need to know when they were held
 */
public record Roster(
    @Stored("edition") int edition,
    @Stored("numbersUsed") int numbersUsed,
    @Stored("seats") Map<String, Seat> seats,
    @Stored("shadows") Map<String, Integer> shadows) {
  /** Whether this edition has a backfill. */
  public boolean refoldsAny() {
    return edition > 0 && inUse().anyMatch(seat -> seat.since() == edition);
  }

  /** Whether any achievement's progress still dates from that edition. */
  public boolean keeps(int earlier) {
    return inUse().anyMatch(seat -> seat.since() == earlier);
  }

  Stream<Seat> inUse() {
    return seats.values().stream().filter(seat -> !seat.removed());
  }
}
