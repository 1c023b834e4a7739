package dev.laurel.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.measure.Count;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which achievements' progress rests on which others'. A rule on {@code unlock} events rests on
 * none, since it counts payments, and a deploy changes no payment.
 */
record Dependencies(Catalog catalog) {
  Set<String> refoldedAfter(Catalog deployed, Refolds refolds) {
    var refolded = new HashSet<String>();
    var altered = new ArrayDeque<Achievement>();
    for (Achievement achievement : catalog.achievements()) {
      if (refolds == Refolds.ALL
          || (refolds == Refolds.ENTERED_BY_VALUE && isEnteredByValue(achievement))
          || !catalog.meansTheSame(deployed, achievement.id())) {
        refolded.add(achievement.id());
        altered.add(achievement);
      }
    }
    var dependents = new ArrayList<>(catalog.achievements());
    dependents.removeIf(
        one -> refolded.contains(one.id()) || (one.requires().isEmpty() && pool(one) == null));
    for (Achievement next = altered.poll(); next != null; next = altered.poll()) {
      for (Achievement dependent : dependents) {
        boolean samePool = pool(next) != null && Objects.equals(pool(next), pool(dependent));
        if ((samePool || dependent.requires().contains(next.id()))
            && refolded.add(dependent.id())) {
          altered.add(dependent);
        }
      }
    }
    return refolded;
  }

  private static boolean isEnteredByValue(Achievement achievement) {
    Contest contest = achievement.contest();
    return contest != null
        && (contest.rank() != null || contest.share())
        && achievement.stats().stream().anyMatch(stat -> !(stat.measure() instanceof Count));
  }

  /** The other achievements that these require, however indirectly. */
  Set<String> shadowsOf(Set<String> refolded) {
    var shadows = new HashSet<String>();
    var needy = new ArrayDeque<>(refolded);
    for (String next = needy.poll(); next != null; next = needy.poll()) {
      for (String required : requireNonNull(catalog.achievement(next)).requires()) {
        if (!refolded.contains(required) && shadows.add(required)) {
          needy.add(required);
        }
      }
    }
    return shadows;
  }

  static @Nullable String pool(Achievement achievement) {
    Contest contest = achievement.contest();
    return contest == null || contest.pool() == null ? null : contest.pool().name();
  }
}
