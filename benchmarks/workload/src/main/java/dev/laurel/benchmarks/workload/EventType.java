package dev.laurel.benchmarks.workload;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * What an online role-playing game sends. Each type has a kind (one of a few), a group (one of
 * eight), a subject (one of forty) and an amount (exponentially distributed).
 *
 * @param share how many of a hundred events have this type
 */
public record EventType(
    String name, int share, Choice kind, Choice group, Choice subject, String amount, int mean) {
  static final int SUBJECTS = 40;

  private static final Choice REGION =
      Choice.of("region", "forest desert tundra swamp coast peaks caves ruins");
  private static final Choice WEAPON =
      Choice.of("weapon", "sword axe bow staff dagger spear hammer sling");
  private static final Choice MATERIAL =
      Choice.of("material", "wood stone iron silver gold leather cloth crystal");
  private static final Choice HERO =
      Choice.of("hero", "knight ranger mage rogue cleric bard druid monk");
  private static final Choice RARITY = Choice.of("rarity", "common fine rare epic");
  private static final Choice DIFFICULTY = Choice.of("difficulty", "easy normal hard");
  private static final Choice MODE = Choice.of("mode", "solo duo squad");
  private static final Choice ELEMENT = Choice.of("element", "fire frost storm earth");
  private static final Choice CURRENCY = Choice.of("currency", "coins gems tokens");

  public static final List<EventType> ALL =
      List.of(
          type("monster_slain", 18, DIFFICULTY, WEAPON, "monster", "damage", 400),
          type("item_looted", 14, RARITY, REGION, "item", "worth", 120),
          type("spell_cast", 12, ELEMENT, HERO, "spell", "mana", 60),
          type("ore_mined", 10, RARITY, MATERIAL, "mine", "weight", 30),
          type("trip_ended", 8, MODE, REGION, "town", "metres", 2500),
          type("item_crafted", 7, RARITY, MATERIAL, "recipe", "quality", 50),
          type("item_sold", 7, CURRENCY, MATERIAL, "merchant", "price", 300),
          type("fish_caught", 6, RARITY, REGION, "species", "grams", 900),
          type("quest_done", 5, DIFFICULTY, REGION, "quest", "xp", 1500),
          type("ally_healed", 5, MODE, HERO, "potion", "health", 200),
          type("match_ended", 4, MODE, HERO, "arena", "score", 3000),
          type("boss_beaten", 4, DIFFICULTY, WEAPON, "boss", "seconds", 180));

  private static final List<EventType> BY_SHARE = byShare();

  private static EventType type(
      String name, int share, Choice kind, Choice group, String subject, String amount, int mean) {
    return new EventType(
        name, share, kind, group, Choice.numbered(subject, SUBJECTS), amount, mean);
  }

  private static List<EventType> byShare() {
    var types = new ArrayList<EventType>();
    ALL.forEach(type -> types.addAll(Collections.nCopies(type.share, type)));
    return List.copyOf(types);
  }

  /** The type at a point from 0 to 99, each type taking as many points as its share. */
  static EventType at(int percentile) {
    return BY_SHARE.get(percentile);
  }

  /** The amount that only this fraction of events reaches. */
  int amountReachedBy(double fraction) {
    return 1 + (int) (-mean * StrictMath.log(fraction));
  }

  /** The catalog's {@code events} section. */
  static String declarations(boolean withMatch) {
    var yaml = new StringBuilder("events:\n");
    for (EventType type : ALL) {
      yaml.append(
          String.format(
              Locale.ROOT,
              "  %s: {%s: string, %s: string, %s: string, %s: int%s}\n",
              type.name,
              type.kind.name(),
              type.group.name(),
              type.subject.name(),
              type.amount,
              withMatch ? ", match: string" : ""));
    }
    return yaml.toString();
  }
}
