package dev.laurel.engine;

import static dev.laurel.engine.Events.DAY;
import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Events.event;

import dev.laurel.engine.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Weeks of play over the events of {@link Catalogs}, with late events and missing attributes. */
final class RandomLog {
  private static final List<String> TYPES =
      List.of(
          "kill kill kill kill kill kill kill died died ended claim login built built built lost"
              .split(" "));
  private static final List<String> ZONES = List.of("Asia/Tokyo", "-08:00", "nowhere");

  private RandomLog() {}

  static List<Event> of(Random random, int players, int size) {
    var log = new ArrayList<Event>();
    long now = START;
    for (int i = 0; i < size; i++) {
      now += random.nextInt(150) == 0 ? random.nextLong(2 * DAY) : random.nextLong(1_800_000);
      long time = random.nextInt(10) == 0 ? now - random.nextLong(3 * DAY) : now;
      // The first player has most events, and so a large state.
      String player = "p" + (random.nextBoolean() ? 0 : random.nextInt(players));
      String type = TYPES.get(random.nextInt(TYPES.size()));
      log.add(event("e" + i, player, type, time, attributes(random, i)));
    }
    return log;
  }

  private static Map<String, Object> attributes(Random random, int position) {
    int tile = random.nextInt(120);
    var all = new TreeMap<String, Object>();
    all.put("match", "m" + (random.nextInt(6) == 0 ? random.nextInt(60) : position / 200));
    all.put("weapon", "w" + random.nextInt(5));
    all.put("victim", "v" + random.nextInt(1 + random.nextInt(400)));
    all.put("killer", "v" + random.nextInt(1 + random.nextInt(200)));
    all.put("damage", (long) random.nextInt(10));
    all.put("range", random.nextInt(50) / 10.0);
    all.put("headshot", random.nextBoolean());
    all.put("labels", List.of("l" + random.nextInt(3), "l" + random.nextInt(300)));
    all.put("won", random.nextBoolean());
    all.put("zone", ZONES.get(random.nextInt(ZONES.size())));
    all.put("tile", "t" + tile);
    all.put("borders", List.of("t" + (tile + 1), "t" + random.nextInt(120)));
    all.keySet().removeIf(name -> random.nextInt(25) == 0);
    return all;
  }
}
