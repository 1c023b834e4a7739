package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import java.util.List;
import java.util.Map;

/** The game that these tests play. */
final class Zoo {
  static final long NOON = 1_700_000_000_000L;

  private Zoo() {}

  static Catalog catalog() {
    return catalog(100);
  }

  static Catalog catalog(int coins) {
    return with("keeper: {event: fed, target: 2, reward: {coins: %d}}".formatted(coins));
  }

  static Catalog with(String... achievements) {
    String text =
        "game: zoo\nevents:\n  fed: {item: string, amount: {type: int, default: 1}}\n"
            + "achievements:\n  "
            + String.join("\n  ", achievements);
    return Catalog.load(List.of(new CatalogFile("zoo.yaml", text)));
  }

  static Event fed(String player, int number) {
    return fed(player, number, Map.of());
  }

  static Event fed(String player, int number, Map<String, ?> attributes) {
    return new Event("e" + number, player, "fed", NOON + number, Attributes.of(attributes));
  }
}
