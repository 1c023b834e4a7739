package dev.laurel.offline.report;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Tier;
import dev.laurel.engine.event.AttributeType;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.Numbers;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** One achievement, over all players. Its size depends on the catalog alone. */
final class AchievementFigures {
  /** One tier: how many players earned it, how often, and how long the first time took. */
  static final class TierFigures {
    final Tier tier;
    final DurationHistogram waits = new DurationHistogram();
    long players;
    long unlocks;

    TierFigures(Tier tier) {
      this.tier = tier;
    }
  }

  private final Achievement achievement;
  private final Map<Integer, TierFigures> tiers = new LinkedHashMap<>();
  private final Map<ProgressBand, Long> stuck = new EnumMap<>(ProgressBand.class);
  private final Map<String, Long> lacked = new TreeMap<>();
  private long earners;
  private long points;

  AchievementFigures(Achievement achievement) {
    this.achievement = achievement;
    achievement.tiers().forEach(tier -> tiers.put(tier.number(), new TierFigures(tier)));
  }

  /** Counts an unlock, and returns the figures of its tier. */
  TierFigures paid(Unlock unlock) {
    TierFigures tier = Objects.requireNonNull(tiers.get(unlock.tier()));
    tier.unlocks++;
    points = Numbers.plus(points, unlock.points());
    return tier;
  }

  void earnedByOneMore() {
    earners++;
  }

  /** Counts someone who has not earned it, by the scope in which they came nearest. */
  void stuckAt(List<Progress> scopes) {
    Progress best =
        scopes.stream()
            .max(
                Comparator.comparing((Progress scope) -> scope.status() != Progress.Status.OVER)
                    .thenComparingDouble(Progress::share))
            .orElseThrow();
    stuck.merge(ProgressBand.of(best), 1L, Long::sum);
    boolean byTargets = !achievement.inline() && achievement.progress() == null;
    for (Progress.StatValue stat : best.stats()) {
      stat.missing().forEach(value -> lacked.merge(AttributeType.text(value), 1L, Long::sum));
      Number value = stat.value();
      if (byTargets
          && stat.missing().isEmpty()
          && (value == null || Numbers.compare(value, stat.stat().target()) < 0)) {
        lacked.merge(stat.stat().name(), 1L, Long::sum);
      }
    }
  }

  Achievement achievement() {
    return achievement;
  }

  boolean isOwned() {
    return Unlocks.isOwned(achievement);
  }

  List<TierFigures> tiers() {
    return List.copyOf(tiers.values());
  }

  /** How many players earned any tier. */
  long earners() {
    return earners;
  }

  long unlocks() {
    return tiers.values().stream().mapToLong(tier -> tier.unlocks).sum();
  }

  long points() {
    return points;
  }

  /**
   * How many players or, if it has an owner, owners are in each band, of those who have not earned
   * it.
   */
  Map<ProgressBand, Long> rest(long players) {
    var rest = new EnumMap<>(stuck);
    long idle = players - earners - stuck.values().stream().mapToLong(Long::longValue).sum();
    if (idle > 0 && !isOwned()) {
      rest.put(ProgressBand.NOT_STARTED, idle);
    }
    return rest;
  }

  /** The value of an {@code of}, or the stat, that the most of those who began still lack. */
  Optional<Map.Entry<String, Long>> mostLacked() {
    return lacked.entrySet().stream().max(Map.Entry.comparingByValue());
  }

  void addRewards(RewardTotals total) {
    tiers.values().forEach(tier -> total.add(tier.tier.reward(), tier.unlocks));
  }
}
