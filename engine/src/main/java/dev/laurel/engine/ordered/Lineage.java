package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.ValueCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * What an unlock takes over from the game's event behind it.
 *
 * @param achievements the ledgers of those whose unlocks led here, the nearest last
 * @param zone the names and values of the attributes that calendars read a player's zone from
 */
public record Lineage(List<?> achievements, List<?> zone, Origin origin) {
  public static final Lineage NONE = new Lineage(List.of(), List.of(), Origin.LIVE);

  public Lineage through(Achievement achievement) {
    var longer = new ArrayList<Object>(achievements);
    longer.add(key(achievement));
    return new Lineage(longer, zone, origin);
  }

  public Lineage with(Origin other) {
    return other.equals(origin) ? this : new Lineage(achievements, zone, other);
  }

  public boolean includes(Achievement achievement) {
    return achievements.contains(key(achievement));
  }

  private static long key(Achievement achievement) {
    return achievement.seat().shadow() ? achievement.number() : achievement.seat().ledger();
  }

  void write(ByteWriter out) {
    ValueCodec.write(
        out, achievements.isEmpty() && zone.isEmpty() && origin.stored() == 0 ? null : stored());
  }

  static Lineage read(ByteReader in) {
    Object stored = ValueCodec.read(in);
    return stored == null ? NONE : from(stored);
  }

  Object stored() {
    return tuple(achievements, zone, origin.stored());
  }

  static Lineage from(Object stored) {
    return new Lineage(
        (List<?>) part(stored, 0, Object.class),
        (List<?>) part(stored, 1, Object.class),
        Origin.from(longPart(stored, 2)));
  }
}
