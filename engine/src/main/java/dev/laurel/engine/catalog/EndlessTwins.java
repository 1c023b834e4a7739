package dev.laurel.engine.catalog;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Entry;
import dev.laurel.engine.yaml.Node.Mapping;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * For balancing: a catalog in which each achievement has a twin that counts the same and never
 * unlocks, so that it goes on past the target. The originals stay, since rules read their unlocks.
 */
public final class EndlessTwins {
  private static final String MARK = "\0endless-";
  private static final long OUT_OF_REACH = 1L << 53;

  /** The keys that say when something is earned, and not what is counted. */
  private static final Set<String> OF_EARNING =
      Set.of(
          "tiers",
          "target",
          "repeat",
          "keep",
          "cooldown",
          "when",
          "grace",
          "rotation",
          "capture",
          "share",
          "first",
          "pool",
          "hold",
          "ordered",
          "reward",
          "points",
          "tags");

  private EndlessTwins() {}

  public static Catalog addedTo(Catalog catalog, Map<String, CustomMeasure> plugins) {
    return new CatalogReader(catalog.files(), plugins).withTwins();
  }

  /** The position in the catalog of the achievement that this is the twin of, or -1. */
  public static int original(Achievement achievement) {
    String id = achievement.id();
    return id.startsWith(MARK) ? Integer.parseInt(id.substring(MARK.length())) : -1;
  }

  /** A rank has no target to set, and so no twin. */
  static Mapping addTo(Mapping top) {
    Mapping achievements = top.mapping("achievements");
    var all = new LinkedHashMap<>(achievements.entries());
    int position = 0;
    for (String id : achievements.entries().keySet()) {
      Mapping original = achievements.mapping(id);
      if (!original.has("rank")) {
        var keys = new LinkedHashMap<>(original.entries());
        keys.keySet().removeAll(OF_EARNING);
        put(
            keys,
            "target",
            new Node.Scalar(original.place(), Long.toString(OUT_OF_REACH), OUT_OF_REACH, false));
        put(all, MARK + position, new Mapping(original.place(), keys));
      }
      position++;
    }
    var whole = new LinkedHashMap<>(top.entries());
    put(whole, "achievements", new Mapping(achievements.place(), all));
    return new Mapping(top.place(), whole);
  }

  private static void put(Map<String, Entry> entries, String key, Node value) {
    entries.put(key, new Entry(new Node.Scalar(value.place(), key, key, true), value));
  }
}
