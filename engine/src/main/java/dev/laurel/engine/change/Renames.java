package dev.laurel.engine.change;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Recognizes a removed achievement that comes back under a new id. */
final class Renames {
  /** Two achievements with one of these in common are taken for the same. */
  sealed interface Likeness {}

  private record Goal(String rule, Number target) implements Likeness {}

  private record Name(String name) implements Likeness {}

  private final Map<Likeness, String> gone = new HashMap<>();

  static List<Likeness> likenesses(Catalog catalog, Achievement achievement) {
    var all = new ArrayList<Likeness>();
    String rule = catalog.rule(achievement);
    achievement.tiers().forEach(tier -> all.add(new Goal(rule, tier.target())));
    all.add(new Name(achievement.display().name().toString()));
    return all;
  }

  void gone(String id, PastVersions past) {
    past.likenesses().forEach(likeness -> gone.put(likeness, id));
  }

  /** For an achievement whose id has never been deployed. */
  Optional<Refusal> refusal(Catalog catalog, Achievement added) {
    // A new `from` makes the rule another, and is how a name passes on to a successor.
    boolean countsThePast = added.season().from() == Long.MIN_VALUE;
    return likenesses(catalog, added).stream()
        .filter(
            likeness -> gone.containsKey(likeness) && (countsThePast || likeness instanceof Goal))
        .findFirst()
        .map(
            likeness ->
                new Refusal(
                    added.id(),
                    "`%s` has the %s of `%s`, which is gone. Under a new id, all who were paid would be paid again."
                        .formatted(
                            added.id(),
                            likeness instanceof Goal ? "rule and a target" : "name",
                            gone.get(likeness)),
                    "Keep the id `%s` and change its `name`, or give `%s` a %s`from` so that it counts only what is new."
                        .formatted(gone.get(likeness), added.id(), countsThePast ? "" : "later ")));
  }
}
