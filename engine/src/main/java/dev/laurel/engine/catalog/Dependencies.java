package dev.laurel.engine.catalog;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.achievement.Tier;
import dev.laurel.engine.measure.Count;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which achievements' progress rests on which others'. */
record Dependencies(Catalog catalog) {
  Set<String> refoldedAfter(Catalog deployed, Refolds refolds) {
    var refolded = new HashSet<String>();
    var altered = new ArrayDeque<Achievement>();
    for (Achievement achievement : catalog.achievements()) {
      Achievement old = deployed.achievement(achievement.id());
      if (old == null
          || refolds == Refolds.ALL
          || (refolds == Refolds.ENTERED_BY_VALUE && isEnteredByValue(achievement))
          || !catalog.meansTheSame(deployed, achievement.id())) {
        refolded.add(achievement.id());
        altered.add(old != null && !old.ordered() ? old : achievement);
      }
      if (old == null && deployed.layout().bindings().containsKey(achievement.id())) {
        // What it paid before its removal is in the log, and no backfill since has counted that.
        catalog.achievements().stream()
            .filter(one -> one.counted().includes(achievement.id()) && refolded.add(one.id()))
            .forEach(altered::add);
      }
    }
    for (Achievement old : deployed.achievements()) {
      Achievement achievement = catalog.achievement(old.id());
      if (achievement == null && refolds != Refolds.CHANGED_ON_CUT_LOG) {
        altered.add(old);
      } else if (achievement != null && !old.ordered()) {
        addRepriced(old, achievement, refolded, altered);
      }
    }
    spread(refolded, altered);
    return refolded;
  }

  private static boolean isEnteredByValue(Achievement achievement) {
    Contest contest = achievement.contest();
    return contest != null
        && (contest.rank() != null || contest.share())
        && achievement.stats().stream().anyMatch(stat -> !(stat.measure() instanceof Count));
  }

  /** What an unlock pays is progress for a rule on {@code unlock} events that reads it. */
  private void addRepriced(
      Achievement old, Achievement source, Set<String> refolded, Queue<Achievement> altered) {
    boolean points = !points(old).equals(points(source));
    boolean tags = !old.display().tags().equals(source.display().tags());
    for (int i = 0; (points || tags) && i < catalog.achievements().size(); i++) {
      Achievement reader = catalog.achievements().get(i);
      List<String> reads = reader.reads().names();
      if (((points && reads.contains("points")) || (tags && reads.contains("tags")))
          && counts(reader, source)
          && refolded.add(reader.id())) {
        altered.add(reader);
      }
    }
  }

  private static List<Long> points(Achievement achievement) {
    return achievement.tiers().stream().map(Tier::points).toList();
  }

  /**
   * An ordered achievement's unlocks come back through the log as they are paid, so its refold
   * concerns only those that share its pool.
   */
  private void spread(Set<String> refolded, Queue<Achievement> altered) {
    var dependents = new ArrayList<>(catalog.achievements());
    dependents.removeIf(
        one -> refolded.contains(one.id()) || !(hasNeeds(one) || pool(one) != null));
    for (Achievement next = altered.poll(); next != null; next = altered.poll()) {
      for (Achievement dependent : dependents) {
        boolean samePool = pool(next) != null && Objects.equals(pool(next), pool(dependent));
        if ((samePool || needs(dependent, next)) && refolded.add(dependent.id())) {
          altered.add(dependent);
        }
      }
    }
  }

  /** The other achievements that these need, however indirectly. */
  Set<String> shadowsOf(Set<String> refolded) {
    var shadows = new HashSet<String>();
    var needy = new ArrayDeque<>(catalog.achievements());
    needy.removeIf(one -> !refolded.contains(one.id()));
    for (Achievement next = needy.poll(); next != null; next = needy.poll()) {
      for (Achievement source : hasNeeds(next) ? catalog.achievements() : List.<Achievement>of()) {
        if (!refolded.contains(source.id()) && needs(next, source) && shadows.add(source.id())) {
          needy.add(source);
        }
      }
    }
    return shadows;
  }

  private static @Nullable String pool(Achievement achievement) {
    Contest contest = achievement.contest();
    return contest == null || contest.pool() == null ? null : contest.pool().name();
  }

  private static boolean hasNeeds(Achievement achievement) {
    return !achievement.requires().isEmpty() || !achievement.counted().isNone();
  }

  private static boolean needs(Achievement dependent, Achievement source) {
    return dependent.requires().contains(source.id()) || counts(dependent, source);
  }

  private static boolean counts(Achievement dependent, Achievement source) {
    return !source.ordered()
        && !source.id().equals(dependent.id())
        && dependent.counted().includes(source.id());
  }
}
