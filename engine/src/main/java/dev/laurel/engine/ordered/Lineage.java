package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.ValueCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * What an unlock takes over from the game's event behind it.
 *
 * @param achievements the numbers of those whose unlocks led here, the nearest last
 * @param zone the values of the attributes that calendars read a player's zone from
 */
public record Lineage(List<?> achievements, List<?> zone) {
  public static final Lineage NONE = new Lineage(List.of(), List.of());

  public Lineage through(Achievement achievement) {
    var longer = new ArrayList<Object>(achievements);
    longer.add((long) achievement.number());
    return new Lineage(longer, zone);
  }

  public boolean includes(Achievement achievement) {
    return achievements.contains((long) achievement.number());
  }

  void write(ByteWriter out) {
    ValueCodec.write(out, achievements.isEmpty() && zone.isEmpty() ? null : stored());
  }

  static Lineage read(ByteReader in) {
    Object stored = ValueCodec.read(in);
    return stored == null ? NONE : from(stored);
  }

  Object stored() {
    return tuple(achievements, zone);
  }

  static Lineage from(Object stored) {
    return new Lineage(
        (List<?>) part(stored, 0, Object.class), (List<?>) part(stored, 1, Object.class));
  }
}
