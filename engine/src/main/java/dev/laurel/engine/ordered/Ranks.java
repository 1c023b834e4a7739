package dev.laurel.engine.ordered;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Grace;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.fold.Unlocks.Details;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.state.Holder;
import java.util.List;
import java.util.function.Consumer;

/** Opens and closes ranks. A rank's record holds a row for each holder until it has closed. */
record Ranks(
    Unlocks unlocks,
    Ledgers ledgers,
    Agenda agenda,
    Slots slots,
    Umpire umpire,
    Story story,
    Frame frame,
    Consumer<Outcome> outcomes) {

  static Contest.Rank rank(Achievement achievement) {
    return requireNonNull(Routes.contest(achievement).rank());
  }

  static boolean isClosed(Achievement achievement, Holder ledger) {
    return ledger.cells().has(Cell.RANK_CLOSED.of(achievement));
  }

  /** Whether the scope's rank takes the event at hand. The first that it takes begins it. */
  boolean admits(Scope scope) {
    Holder ledger = scope.holder();
    Achievement achievement = scope.achievement();
    boolean begun = ledger.cells().has(Cell.RANK_KEY.of(achievement));
    if (begun) {
      return true;
    }
    long end = rank(achievement).close() == 0 ? Grace.periodEnd(scope) : Long.MAX_VALUE;
    if (isClosed(achievement, ledger) || umpire.raceTime() >= end) {
      umpire.foundClosed(
          frame.event().time(),
          isClosed(achievement, ledger)
              ? ledger.cells().getLong(Cell.RANK_CLOSED.of(achievement))
              : end);
      story.stopped(achievement, frame, "its rank had closed");
      return false;
    }
    ledger.cells().put(Cell.RANK_KEY.of(achievement), scope.key());
    slots.list(Slots.running(achievement), scope.names(), true);
    if (end != Long.MAX_VALUE) {
      agenda.set(new Agenda.Timer(end, "", achievement.number(), scope.key()), true);
    }
    return true;
  }

  void open(Scope scope) {
    Achievement achievement = scope.achievement();
    boolean taken = !admits(scope) || scope.holder().cells().has(Ledgers.OPENED);
    Notice.Refusal refusal = taken ? Notice.Refusal.TAKEN : umpire.refusal(scope);
    Details details = new Details(null, null, refusal, null);
    if (refusal == null) {
      scope.holder().cells().put(Ledgers.OPENED, 1L);
      details =
          new Details(
              null, null, null, slots.take(achievement, scope.names(), umpire.raceTime()).cost());
    }
    if (!achievement.display().hidden()) {
      outcomes.accept(
          unlocks.noticeToSender(
              refusal == null ? Notice.Kind.OPENED : Notice.Kind.REFUSED, scope, details));
    }
  }

  void close(Achievement achievement, Object key, Cause cause) {
    List<String> names = ScopeKeys.names(achievement.scoping(), key);
    Holder ledger = ledgers.open(Ledgers.ofContest(achievement, names));
    if (isClosed(achievement, ledger)) {
      return;
    }
    ledger.cells().put(Cell.RANK_CLOSED.of(achievement), umpire.raceTime());
    if (!ledger.cells().has(Cell.RANK_KEY.of(achievement))) {
      return;
    }
    slots.list(Slots.running(achievement), names, false);
    slots.list(Slots.large(achievement), names, false);
    Leaders.drop(achievement, ledger);
    Contest.Rank rank = rank(achievement);
    Expression written = rank.places();
    // `places` with no value is as if it were not given, so that no winner goes unpaid.
    long places =
        written != null && written.evaluate(frame) instanceof Number given ? given.longValue() : 1;
    // Those who won under earlier rules keep their places.
    places -= ledger.cells().getLong(Ledgers.TAKEN);
    boolean pays = places > 0 && (rank.open() == 0 || ledger.cells().has(Ledgers.OPENED));
    // With no scores counted, the last pass only lets go of the rows.
    Job.Close.Pass first = pays ? Job.Close.Pass.COUNT : Job.Close.Pass.PAY;
    agenda.add(new Job.Close(ledger.name(), null, achievement.number(), places, first, cause));
  }
}
