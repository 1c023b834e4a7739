package dev.laurel.engine.player;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.catalog.Trigger;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Holdings;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.fold.Seasons;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.measure.LimitException;
import dev.laurel.engine.measure.Measure;
import dev.laurel.engine.ordered.Cause;
import dev.laurel.engine.ordered.Contribution.Target;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Lineage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;

/** Takes an ordered achievement through step 1: for whom and in which scopes an event counts. */
record Contributions(
    Catalog catalog,
    Seasons seasons,
    Holdings holdings,
    Story story,
    Dispatch dispatch,
    Predicate<String> erasedLater) {

  void send(
      Player player,
      Achievement achievement,
      long matched,
      Frame frame,
      Lineage lineage,
      Dispatch.Arrival arrival) {
    Contest contest = requireNonNull(achievement.contest());
    Contest.Rank rank = contest.rank();
    long gates = rank == null ? 0 : rank.open() | rank.close();
    var targets = new ArrayList<Target>(2);
    List<Target> closings = List.of();
    try {
      if (rank != null) {
        targets.addAll(gate(achievement, matched & rank.open(), frame));
        closings = gate(achievement, matched & rank.close(), frame);
      }
      if ((matched & ~gates) != 0) {
        addHolders(player, achievement, matched & ~gates, frame, targets);
      }
    } finally {
      frame.holder(player.name());
    }
    if (!targets.isEmpty()) {
      dispatch.add(
          achievement,
          Cause.of(achievement, frame, lineage),
          targets,
          false,
          arrival,
          ++player.contributions);
    }
    if (!closings.isEmpty()) {
      dispatch.add(
          achievement,
          Cause.of(achievement, frame, lineage),
          closings,
          true,
          arrival,
          ++player.contributions);
    }
  }

  void send(
      Player player,
      Achievement achievement,
      Amendment amendment,
      Object scope,
      int command,
      Dispatch.Arrival arrival) {
    String holder = Unlocks.isOwned(achievement) ? amendment.holder() : amendment.player();
    dispatch.add(
        achievement,
        Cause.of(amendment, command, arrival),
        List.of(new Target(holder, scope, 0, 0)),
        false,
        arrival,
        ++player.contributions);
  }

  /** An {@code open} or {@code close} is for the whole scope, whatever the season. */
  private List<Target> gate(Achievement achievement, long matched, Frame frame) {
    if (matched == 0
        || achievement.triggers().stream()
            .noneMatch(t -> t.in(matched) && t.where().matchesHolder(frame))) {
      return List.of();
    }
    return ScopeKeys.of(achievement.scoping(), frame).stream()
        .map(scope -> new Target(frame.holder(), scope, matched, 0))
        .toList();
  }

  private void addHolders(
      Player player, Achievement achievement, long matched, Frame frame, List<Target> targets) {
    Expression owner = requireNonNull(achievement.contest()).owner();
    if (owner != null) {
      for (String holder : named(achievement, owner, frame)) {
        addScopes(player, achievement, holder, matched, frame, targets);
      }
      return;
    }
    var byHolder = new LinkedHashMap<String, Long>();
    for (Trigger trigger : achievement.triggers()) {
      if (trigger.in(matched)) {
        Expression others = trigger.forWhom();
        for (String holder :
            others == null ? List.of(player.name()) : named(achievement, others, frame)) {
          byHolder.merge(holder, trigger.bit(), Long::sum);
        }
      }
    }
    byHolder.keySet().removeIf(erasedLater);
    byHolder.forEach(
        (holder, triggers) -> addScopes(player, achievement, holder, triggers, frame, targets));
  }

  private List<String> named(Achievement achievement, Expression names, Frame frame) {
    Object value = names.evaluate(frame);
    List<String> holders = value == null ? List.of() : ScopeKeys.texts(value);
    if (holders.contains("")) {
      holders = holders.stream().filter(holder -> !holder.isEmpty()).toList();
    }
    for (String holder : holders) {
      if (holder.length() > EventLimits.LONGEST_NAME) {
        throw new LimitException("`" + names + "` gives a name of more than 1,024 characters.");
      }
    }
    if (holders.isEmpty() && story.isTold()) {
      story.stopped(achievement, frame, "`" + names + "` named no one");
    }
    return holders;
  }

  private void addScopes(
      Player player,
      Achievement achievement,
      String holder,
      long triggers,
      Frame frame,
      List<Target> targets) {
    frame.holder(holder);
    if (achievement.earning().grace() > 0 && (triggers & achievement.earning().when()) != 0) {
      targets.add(new Target(holder, null, triggers, 0));
    }
    for (Object scope : seasons.scopes(achievement, frame, story)) {
      Achievement lacking = holdings.lacking(achievement, player, scope, catalog);
      targets.add(new Target(holder, scope, triggers, lacking == null ? 0 : lacking.number()));
    }
    if (targets.size() > Measure.MOST_ENTRIES) {
      throw new LimitException("it counts for more than 100,000 holders and scopes.");
    }
  }
}
