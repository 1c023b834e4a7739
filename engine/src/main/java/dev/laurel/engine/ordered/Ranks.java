package dev.laurel.engine.ordered;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.FoldTrace;
import dev.laurel.engine.fold.Grace;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.fold.Unlocks.Details;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.shuffle.Cause;
import dev.laurel.engine.shuffle.Partitioner;
import dev.laurel.engine.state.Holder;
import java.util.List;
import java.util.function.Consumer;

/** Opens and closes ranks. A rank's record holds a row for each holder until it has closed. */
record Ranks(
    Unlocks unlocks,
    OrderedState state,
    Timers timers,
    Slots slots,
    ContestHooks contests,
    FoldTrace trace,
    Frame frame,
    Consumer<Outcome> outcomes) {

  static Contest.Rank rank(Achievement achievement) {
    return requireNonNull(Partitioner.contest(achievement).rank());
  }

  static boolean isClosed(Achievement achievement, Holder record) {
    return record.cells().has(Cell.RANK_CLOSED.of(achievement));
  }

  /** When time alone closes it. */
  static long end(Scope scope) {
    return rank(scope.achievement()).close() == 0 ? Grace.periodEnd(scope) : Long.MAX_VALUE;
  }

  /** Whether the scope's rank takes the event at hand. The first that it takes begins it. */
  boolean admits(Scope scope) {
    Holder record = scope.holder();
    Achievement achievement = scope.achievement();
    boolean begun = record.cells().has(Cell.RANK_KEY.of(achievement));
    if (begun) {
      return true;
    }
    long end = end(scope);
    if (isClosed(achievement, record) || contests.raceTime() >= end) {
      contests.foundClosed(
          frame.event().time(),
          isClosed(achievement, record)
              ? record.cells().getLong(Cell.RANK_CLOSED.of(achievement))
              : end);
      trace.stopped(achievement, frame, "its rank had closed");
      return false;
    }
    record.cells().put(Cell.RANK_KEY.of(achievement), scope.key());
    slots.list(Slots.running(achievement), scope.names(), true);
    if (end != Long.MAX_VALUE) {
      timers.set(new Timers.Timer(end, "", achievement.number(), scope.key()), true);
    }
    return true;
  }

  void open(Scope scope) {
    Achievement achievement = scope.achievement();
    boolean taken = !admits(scope) || scope.holder().cells().has(OrderedState.OPENED);
    Notice.Refusal refusal = taken ? Notice.Refusal.TAKEN : contests.refusal(scope);
    Details details = new Details(null, null, refusal, null);
    if (refusal == null) {
      scope.holder().cells().put(OrderedState.OPENED, 1L);
      details =
          new Details(
              null,
              null,
              null,
              slots.take(achievement, scope.names(), "", contests.raceTime()).cost());
    }
    if (!achievement.display().hidden() || state.isScratch()) {
      outcomes.accept(
          unlocks.noticeToSender(
              refusal == null ? Notice.Kind.OPENED : Notice.Kind.REFUSED, scope, details));
    }
  }

  void close(Achievement achievement, Object key, Cause cause) {
    List<String> names = ScopeKeys.names(achievement.scoping(), key);
    Holder record = state.open(OrderedState.ofContest(achievement, names));
    if (isClosed(achievement, record)) {
      return;
    }
    record.cells().put(Cell.RANK_CLOSED.of(achievement), contests.raceTime());
    if (!record.cells().has(Cell.RANK_KEY.of(achievement))) {
      return;
    }
    slots.list(Slots.running(achievement), names, false);
    slots.list(Slots.large(achievement), names, false);
    Leaders.drop(achievement, record);
    Contest.Rank rank = rank(achievement);
    Expression written = rank.places();
    // `places` with no value is as if it were not given, so that no winner goes unpaid.
    long places =
        written != null && written.evaluate(frame) instanceof Number given ? given.longValue() : 1;
    // Those who won under earlier rules keep their places.
    places -= record.cells().getLong(OrderedState.TAKEN);
    boolean pays = places > 0 && (rank.open() == 0 || record.cells().has(OrderedState.OPENED));
    // With no scores counted, the last pass only lets go of the rows.
    PendingWork.Close.Pass first = pays ? PendingWork.Close.Pass.COUNT : PendingWork.Close.Pass.PAY;
    timers.add(
        new PendingWork.Close(record.name(), null, achievement.number(), places, first, cause));
  }
}
