package dev.laurel.testkit.scenario;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How a scenario went.
 *
 * @param differences lines about the first step that went wrong; what follows it proves nothing
 * @param proven the achievements that it expected to unlock, and that did
 */
public record Verdict(Scenario scenario, List<String> differences, Set<String> proven) {
  public boolean passed() {
    return differences.isEmpty();
  }

  /** The ids of the achievements that none of these scenarios unlocked, in catalog order. */
  public static List<String> neverUnlocked(Catalog catalog, List<Verdict> verdicts) {
    var proven = new HashSet<String>();
    verdicts.forEach(verdict -> proven.addAll(verdict.proven()));
    return catalog.achievements().stream()
        .map(Achievement::id)
        .filter(id -> !proven.contains(id))
        .toList();
  }
}
