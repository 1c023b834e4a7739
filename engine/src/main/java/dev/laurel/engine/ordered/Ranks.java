package dev.laurel.engine.ordered;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Earned;
import dev.laurel.engine.fold.Grace;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.ScopeKeys;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.fold.Unlocks.Details;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.StateException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

  static boolean isClosed(Holder ledger) {
    return ledger.cells().get(Ledgers.DECIDED_AT) != null;
  }

  /** Whether the scope's rank takes the event at hand. The first that it takes begins it. */
  boolean admits(Scope scope) {
    Holder ledger = scope.holder();
    Achievement achievement = scope.achievement();
    boolean begun = ledger.cells().has(Ledgers.SCOPE_KEY);
    if (begun) {
      return true;
    }
    long end = rank(achievement).close() == 0 ? Grace.periodEnd(scope) : Long.MAX_VALUE;
    if (isClosed(ledger) || umpire.raceTime() >= end) {
      if (isClosed(ledger)) {
        umpire.foundDecided(ledger.cells().getLong(Ledgers.DECIDED_AT));
      }
      story.stopped(achievement, frame, "its rank had closed");
      return false;
    }
    ledger.cells().put(Ledgers.SCOPE_KEY, scope.key());
    slots.list(achievement, scope.names(), true);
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
    if (isClosed(ledger)) {
      return;
    }
    ledger.cells().put(Ledgers.DECIDED_AT, umpire.raceTime());
    if (!ledger.cells().has(Ledgers.SCOPE_KEY)) {
      return;
    }
    if (Routes.contest(achievement).pool() == null) {
      slots.list(achievement, names, false);
    }
    Contest.Rank rank = rank(achievement);
    Expression written = rank.places();
    // `places` with no value is as if it were not given, so that no winner goes unpaid.
    long places =
        written != null && written.evaluate(frame) instanceof Number given ? given.longValue() : 1;
    boolean pays = places > 0 && (rank.open() == 0 || ledger.cells().has(Ledgers.OPENED));
    agenda.add(new Job.Close(ledger.name(), null, achievement.number(), places, !pays, cause));
  }

  /** Takes a closing some holders further. Returns what is left of the job. */
  @Nullable Job close(Job.Close job, Achievement achievement, int most) {
    Holder ledger = ledgers.open(job.ledger());
    Object key = requireNonNull(ledger.cells().get(Ledgers.SCOPE_KEY));
    var podium = new Podium(rank(achievement), job.places(), ledger.table(Ledgers.SCORES));
    String holder = job.after();
    boolean atEnd = false;
    for (int done = 0; done < most && !atEnd; done++) {
      String next = Scope.holderAfter(achievement, ledger, holder);
      atEnd = next == null;
      if (next != null) {
        holder = next;
        frame.holder(next);
        visit(new Scope(achievement, ledger, key, frame), podium, job.paying());
      }
    }
    if (atEnd && job.paying()) {
      ledger.discard(podium.scores());
      ledger.cells().put(Ledgers.SCORES, null);
      ledger.cells().put(Ledgers.SCOPE_KEY, null);
      return null;
    }
    if (atEnd) {
      podium.settle();
    }
    ledger.cells().put(Ledgers.SCORES, podium.scores());
    return atEnd ? job.from(null, true) : job.from(holder, job.paying());
  }

  private void visit(Scope scope, Podium podium, boolean paying) {
    int untouched = scope.holder().edits().mark();
    Number score;
    try {
      score = Podium.score(podium.rank(), scope);
    } catch (StateException broken) {
      throw broken;
    } catch (RuntimeException customMeasureFailed) {
      // One holder's score must not hold up everyone's places.
      score = null;
    }
    if (!paying) {
      scope.holder().edits().undo(untouched);
      if (score != null) {
        podium.count(score);
      }
      return;
    }
    Integer place = score == null ? null : podium.place(score);
    if (score != null && place != null) {
      umpire.pay(
          scope,
          Earned.in(scope, scope.nextTier(), 1, score),
          new Slots.Taken(place, null),
          outcomes);
    } else {
      story.stopped(
          scope.achievement(),
          frame,
          "its rank closed, and "
              + (score == null
                  ? "the progress was not enough to place"
                  : score + " did not place"));
    }
    umpire.ending(scope);
    scope.forget();
    scope.store();
  }
}
