package dev.laurel.engine.change;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Tier;
import dev.laurel.engine.state.Numbers;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The tier number under which each target of one achievement has been deployed. */
final class TierNumbers {
  private final Map<Number, Integer> byTarget = new TreeMap<>(Numbers::compare);
  private int highest;

  void add(Achievement version) {
    for (Tier tier : version.tiers()) {
      byTarget.put(tier.target(), tier.number());
      highest = Math.max(highest, tier.number());
    }
  }

  Optional<Refusal> refusal(Achievement next) {
    return next.tiers().stream()
        .filter(tier -> byTarget.getOrDefault(tier.target(), tier.number()) != tier.number())
        .findFirst()
        .map(
            moved ->
                new Refusal(
                    next.id(),
                    "`%s`: the target %s was deployed as tier %d and would become tier %d, so it would be paid again."
                        .formatted(
                            next.id(),
                            moved.target(),
                            byTarget.get(moved.target()),
                            moved.number()),
                    wayOut(next)));
  }

  /** Deployed targets keep their numbers, and the others get numbers that were never paid. */
  private String wayOut(Achievement next) {
    var targets = new HashMap<Long, Number>();
    var written = new StringJoiner(", ", "tiers: [", "]");
    long unused = highest + 1L;
    for (Tier tier : next.tiers()) {
      Integer deployed = byTarget.get(tier.target());
      long number = deployed == null ? unused++ : deployed;
      Number rival = targets.put(number, tier.target());
      if (rival != null) {
        return "%s and %s have both been tier %d. Leave one out, or give it an achievement of its own with `from`."
            .formatted(rival, tier.target(), number);
      }
      written.add("{target: %s, tier: %d}".formatted(tier.target(), number));
    }
    return "Number the tiers: `" + written + "`.";
  }
}
