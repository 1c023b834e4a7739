package dev.laurel.engine.view;

import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.state.Values;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Progress} that needs no catalog, and so can travel.
 *
 * @param present false if its period is over and it can no longer be claimed
 * @param stats by name; an inline one is the progress, and is left out
 */
public record ScopeView(
    List<String> scope,
    boolean present,
    Progress.Status status,
    @Nullable Number progress,
    Number target,
    Map<String, @Nullable Number> stats,
    List<Object> missing) {

  static final Comparator<ScopeView> BEST_FIRST =
      Comparator.comparingInt(ScopeView::urgency)
          .thenComparingDouble(view -> view.present ? -view.share() : 0)
          .thenComparing(ScopeView::scope, (a, b) -> Values.compare(b, a));

  private static final int MOST_MISSING = 100;

  static ScopeView of(Progress at, boolean present) {
    Map<String, @Nullable Number> stats = Map.of();
    List<Object> missing;
    if (at.achievement().inline()) {
      missing = at.stats().get(0).missing();
    } else {
      stats = new LinkedHashMap<>();
      for (Progress.StatValue stat : at.stats()) {
        stats.put(stat.stat().name(), stat.value());
      }
      missing = at.stats().stream().flatMap(stat -> stat.missing().stream()).toList();
    }
    return new ScopeView(
        at.scope(),
        present,
        present || at.status() == Progress.Status.UNLOCKED ? at.status() : Progress.Status.OVER,
        at.progress(),
        at.target(),
        stats,
        missing.size() > MOST_MISSING ? List.copyOf(missing.subList(0, MOST_MISSING)) : missing);
  }

  /** How much of the target it has, from 0 to 1. */
  double share() {
    return Progress.share(progress, target);
  }

  /** Whether it shows any progress at all. */
  boolean begun() {
    if (progress != null && progress.doubleValue() != 0) {
      return true;
    }
    return !stats.isEmpty()
        && stats.values().stream().anyMatch(value -> value != null && value.doubleValue() != 0);
  }

  private int urgency() {
    if (!present) {
      return 4;
    }
    return switch (status) {
      case READY -> 0;
      case IN_PROGRESS, COOLING_DOWN -> 1;
      case UNLOCKED -> 2;
      case OVER -> 3;
    };
  }
}
