package dev.laurel.engine.ordered;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.expression.Variable;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.shuffle.Cause;
import dev.laurel.engine.state.Holder;
import java.util.List;

/**
 * Keeps the {@link Leaders} of one track's large ranks up to date.
 *
 * @param frame for reading rows, so that the fold's own stays with its event
 */
record LeaderTracker(OrderedState state, Slots slots, Erasures erasures, int track, Frame frame) {
  /** Call it whenever a rank's row may have changed. */
  void follow(Scope changed, boolean wasEntered) {
    Achievement achievement = changed.achievement();
    var rows = new RankRows(achievement, changed.holder(), frame);
    Leaders leaders = Leaders.of(rows, erasures);
    if (leaders != null) {
      frame.beginWithoutEvent("", changed.now());
      leaders.follow(changed.frame().holder(), wasEntered);
    } else if (rows.count() > Leaders.MOST && isRunning(rows) && standsStill(achievement)) {
      frame.beginWithoutEvent("", changed.now());
      Leaders.begin(rows, erasures);
      slots.list(Slots.large(achievement), changed.names(), true);
    }
  }

  private static boolean isRunning(RankRows rows) {
    return rows.record().cells().has(Cell.RANK_KEY.of(rows.achievement()))
        && !Ranks.isClosed(rows.achievement(), rows.record());
  }

  /** Whether a score changes only with its row. */
  private static boolean standsStill(Achievement achievement) {
    Expression progress = achievement.progress();
    return !achievement.timed()
        && (progress == null || !progress.reads(Variable::ofEvent))
        && achievement.stats().stream().noneMatch(stat -> stat.measure().readsMoment());
  }

  /** Call it before the erase is recorded. */
  void erase(Cause cause, Catalog catalog) {
    frame.beginWithoutEvent("", cause.event().time());
    for (Achievement achievement : catalog.achievements()) {
      if (!achievement.ranked() || achievement.binding().since() != track) {
        continue;
      }
      for (List<String> scope : slots.listed(Slots.large(achievement), null, Integer.MAX_VALUE)) {
        Holder record = state.open(OrderedState.ofContest(achievement, scope));
        Leaders leaders = Leaders.of(new RankRows(achievement, record, frame), erasures);
        if (leaders != null) {
          leaders.erase(cause.event().player(), cause.command());
        }
      }
    }
  }
}
