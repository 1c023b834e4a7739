package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.fold.Earned;
import dev.laurel.engine.fold.Fold;
import dev.laurel.engine.fold.Holdings;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.fold.Scope.Note;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.ordered.Contribution.Target;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.Holder;
import java.util.List;
import java.util.function.Consumer;

/** Does one thing whose turn has come: a contribution, a timer, or a slice of a job. */
final class OrderedFold {
  /** How many players a slice of a job deals with. */
  static final int SLICE = 100;

  private final Catalog catalog;
  private final int partition;
  private final Ledgers ledgers;
  private final Agenda agenda;

  private final Consumer<Result> results;
  private final Frame frame;
  private final Umpire umpire;
  private final Fold fold;
  private final Ranks ranks;

  OrderedFold(
      Catalog catalog,
      int partition,
      Ledgers ledgers,
      Agenda agenda,
      Story story,
      Consumer<Result> results) {
    this.catalog = catalog;
    this.partition = partition;
    this.ledgers = ledgers;
    this.agenda = agenda;

    this.results = results;
    frame = new Frame(catalog.slots());
    frame.cause(new Frame(catalog.slots()));
    var unlocks = new Unlocks(catalog.game());
    var slots = new Slots(ledgers);
    umpire = new Umpire(unlocks, ledgers, agenda, slots);
    fold = new Fold(unlocks, ledgers.all().edits(), new Holdings(), umpire, story);
    ranks = new Ranks(unlocks, ledgers, agenda, slots, umpire, story, frame, fold.outcomes()::add);
  }

  void take(Entrant entrant) {
    var contribution = Contribution.read(new ByteReader(entrant.contribution()), entrant.player());
    Achievement achievement = catalog.achievement(contribution.achievement());
    Cause cause = contribution.cause();
    begin(achievement, cause, entrant.time());
    try {
      for (Target target : contribution.targets()) {
        frame.holder(target.holder());
        take(achievement, target, cause, entrant.closing());
      }
    } catch (RuntimeException failure) {
      report(cause, fold.skip(achievement, frame, failure));
    }
    if (umpire.isTooLate()) {
      report(
          cause,
          new Problem(
              Reason.TOO_LATE,
              "`%s` was decided before this event was imported, and stays so. Import history in one file, before play begins."
                  .formatted(achievement)));
    }
    end(achievement, cause.lineage());
  }

  private void take(Achievement achievement, Target target, Cause cause, boolean closing) {
    Object key = target.scope();
    if (key == null) {
      Holder ledger = ledgers.open(Ledgers.ofHolder(achievement, target.holder()));
      fold.claimEnded(achievement, ledger, frame, target.triggers());
      return;
    }
    if (closing) {
      ranks.close(achievement, key, cause);
      return;
    }
    Holder ledger = ledgers.open(Ledgers.ofProgress(achievement, target.holder(), key));
    var scope = new Scope(achievement, ledger, key, frame);
    Contest.Rank rank = Routes.contest(achievement).rank();
    if (rank != null && (target.triggers() & rank.open()) != 0) {
      ranks.open(scope);
    } else if (rank == null || ranks.admits(scope)) {
      fold.take(
          scope,
          target.triggers(),
          target.lacking() == 0 ? null : catalog.achievement(target.lacking()));
    }
  }

  void fire(Agenda.Timer timer) {
    Achievement achievement = catalog.achievement(timer.achievement());
    // The timer is gone even if what it starts is undone.
    fold.keep();
    var cause = Cause.instant(timer.holder(), timer.time());
    begin(achievement, cause, timer.time());
    if (timer.holder().isEmpty()) {
      ranks.close(achievement, timer.scope(), cause);
    } else {
      Holder ledger = ledgers.open(Ledgers.ofHolder(achievement, timer.holder()));
      var scope = new Scope(achievement, ledger, timer.scope(), frame);
      if (scope.note(Note.LAST_CONTRIBUTOR) instanceof String player) {
        cause = Cause.instant(player, timer.time());
        begin(achievement, cause, timer.time());
        frame.holder(timer.holder());
      }
      try {
        if (scope.time(Note.HOLDS_UNTIL, Long.MIN_VALUE) == timer.time()) {
          fold.endHold(scope);
        }
      } catch (RuntimeException failure) {
        report(cause, fold.skip(achievement, frame, failure));
      }
    }
    end(achievement, Lineage.NONE);
  }

  void work() {
    Job job = agenda.firstJob();
    if (job instanceof Job.Close close) {
      Achievement achievement = catalog.achievement(close.achievement());
      begin(achievement, close.cause(), close.cause().event().time());
      agenda.continueWith(ranks.close(close, achievement, SLICE));
      end(achievement, close.cause().lineage());
    } else if (job instanceof Job.Share share) {
      agenda.continueWith(umpire.pay(share, SLICE, catalog, fold.outcomes()::add));
      end(Earned.from(share.earned(), catalog).achievement(), share.lineage());
    } else {
      agenda.continueWith(umpire.disband((Job.Disband) job, SLICE));
      fold.keep();
    }
  }

  private void begin(Achievement achievement, Cause cause, long raceTime) {
    cause.bind(achievement.reads(), catalog.zoneReads(), frame);
    umpire.begin(raceTime, cause.lineage());
    fold.begin();
  }

  private void end(Achievement achievement, Lineage ofCause) {
    List<Outcome> outcomes = fold.outcomes();
    for (int i = 0; i < outcomes.size(); i++) {
      Outcome outcome = outcomes.get(i);
      String id = outcome instanceof Unlock unlock ? unlock.id() : newId();
      results.accept(new Result.Told(id, outcome, ofCause.through(achievement)));
    }
    fold.keep();
  }

  private void report(Cause cause, Problem problem) {
    results.accept(new Result.Reported(newId(), cause.event(), problem));
  }

  private String newId() {
    return partition + ":" + agenda.serial();
  }
}
