package dev.laurel.engine.catalog;

import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Digests;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.Node.Mapping;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Hashes what decides progress, whatever the layout, comments and wording around it. */
final class Meaning {
  /** Targets are taken from the compiled tiers, where they are apart from names and rewards. */
  private static final Set<String> NO_PART =
      Set.of(
          "name",
          "description",
          "icon",
          "hidden",
          "reward",
          "points",
          "tags",
          "capture",
          "tiers",
          "target");

  private final ByteWriter text = new ByteWriter();

  private Meaning() {}

  static String of(Mapping catalog, List<Achievement> achievements) {
    var meaning = new Meaning();
    meaning.add(catalog, Set.of("achievements"), true, false);
    // What an unlock pays is progress for a rule on `unlock` events that reads it.
    var read = new TreeSet<String>();
    for (Achievement achievement : achievements) {
      Mapping written = catalog.mapping("achievements").mapping(achievement.id());
      var own = new Meaning();
      own.add(written, NO_PART, true, true);
      meaning.text.writeText(achievement.id()).writeBlock(own.text);
      if (achievement.listensTo(EventTypes.UNLOCK)) {
        mentions(written, "", read);
      }
    }
    for (Achievement achievement : achievements) {
      Contest.Rank rank = achievement.contest() == null ? null : achievement.contest().rank();
      meaning.text.writeText(
          rank == null ? "" : rank.target() + (read.contains("points") ? " " + rank.points() : ""));
      meaning.text.writeText(read.contains("tags") ? achievement.display().tags().toString() : "");
      for (Tier tier : achievement.tiers()) {
        meaning.text.writeUnsigned(tier.number()).writeText(tier.target().toString());
        meaning.text.writeSigned(read.contains("points") ? tier.points() : 0);
      }
    }
    return HexFormat.of().formatHex(Digests.sha256(meaning.text.toBytes()));
  }

  /** Collects which of an unlock's payments the expressions under a node may read. */
  private static void mentions(Node node, String key, Set<String> read) {
    if (node instanceof Mapping mapping) {
      mapping
          .entries()
          .forEach(
              (name, entry) -> {
                if (!key.isEmpty() || !NO_PART.contains(name)) {
                  mentions(entry.value(), name, read);
                }
              });
    } else {
      for (Node item : node.items()) {
        if (item instanceof Mapping) {
          mentions(item, key, read);
        }
        Set.of("points", "tags").stream().filter(item.text()::contains).forEach(read::add);
      }
    }
  }

  private void add(Mapping mapping, Set<String> leftOut, boolean anyOrder, boolean isAchievement) {
    var keys = anyOrder ? new TreeSet<>(mapping.entries().keySet()) : mapping.entries().keySet();
    text.writeByte('{');
    for (String key : keys) {
      Node value = mapping.get(key);
      if (value != null && !leftOut.contains(key)) {
        text.writeText(key);
        add(value, isAchievement ? key : "");
      }
    }
    text.writeByte('}');
  }

  private void add(Node node, String key) {
    if (node instanceof Mapping mapping) {
      // A stat is stored under its position.
      add(mapping, key.equals("rank") ? Set.of("points") : Set.of(), !key.equals("stats"), false);
    } else if (node instanceof Node.Items list) {
      text.writeByte('[');
      list.items().forEach(item -> add(item, ""));
      text.writeByte(']');
    } else {
      text.writeByte(node.plain() instanceof String ? '"' : '=').writeText(node.text());
    }
  }
}
