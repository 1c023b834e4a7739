package dev.laurel.offline.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.offline.replay.Replay;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** Who earned what in a replay. It looks at one player at a time, and keeps only counts. */
public final class BalanceFigures {
  private final Catalog catalog;
  private final Map<String, AchievementFigures> figures = new LinkedHashMap<>();
  private final LongSummaryStatistics times = new LongSummaryStatistics();
  // One holder's scopes in one ordered achievement, which come one after another.
  private final List<Progress> scopes = new ArrayList<>();
  private long players;
  private long events;

  private BalanceFigures(Catalog catalog) {
    this.catalog = catalog;
    catalog.achievements().forEach(one -> figures.put(one.id(), new AchievementFigures(one)));
  }

  /** Counts a finished replay. */
  public static BalanceFigures of(Catalog catalog, Replay replay) {
    var balance = new BalanceFigures(catalog);
    replay.survey(player -> balance.count(player, replay), balance::countOrdered);
    balance.closeOrdered();
    return balance;
  }

  private void count(PlayerStage.Summary player, Replay replay) {
    players++;
    events += player.events();
    if (player.events() > 0) {
      times.accept(player.firstTime());
      times.accept(player.lastTime());
    }
    var earned = new HashSet<String>();
    var firstTimes = new HashMap<AchievementFigures.TierFigures, Long>();
    replay.outcomes(
        player.player(),
        outcome -> {
          if (outcome instanceof Unlock unlock) {
            earned.add(unlock.achievement());
            firstTimes.merge(of(unlock.achievement()).paid(unlock), unlock.time(), Math::min);
          }
        });
    earned.forEach(id -> of(id).earnedByOneMore());
    firstTimes.forEach(
        (tier, time) -> {
          tier.players++;
          if (player.events() > 0) {
            tier.waits.add(Math.max(0, time - player.firstTime()));
          }
        });
    player.progress().stream()
        .filter(progress -> !earned.contains(progress.achievement().id()))
        .collect(groupingBy(progress -> progress.achievement().id()))
        .forEach((id, touched) -> of(id).stuckAt(touched));
  }

  private void countOrdered(Progress progress) {
    String id = progress.achievement().id();
    if (progress.achievement().ranked()) {
      return;
    }
    if (!scopes.isEmpty()
        && !(scopes.get(0).achievement().id().equals(id)
            && scopes.get(0).holder().equals(progress.holder()))) {
      closeOrdered();
    }
    scopes.add(progress);
  }

  private void closeOrdered() {
    if (!scopes.isEmpty() && scopes.stream().allMatch(scope -> scope.tiers() == 0)) {
      of(scopes.get(0).achievement().id()).stuckAt(scopes);
    }
    scopes.clear();
  }

  private AchievementFigures of(String achievement) {
    return requireNonNull(figures.get(achievement));
  }

  String game() {
    return catalog.game();
  }

  /** In catalog order. */
  List<AchievementFigures> figures() {
    return List.copyOf(figures.values());
  }

  /** The players with an admitted event, an unlock or a notice. */
  long players() {
    return players;
  }

  long events() {
    return events;
  }

  /** Its minimum and maximum are the times of the first and last admitted events. */
  LongSummaryStatistics times() {
    return times;
  }
}
