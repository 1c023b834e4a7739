package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.state.Holders;
import java.util.function.IntFunction;

/**
 * The ordered achievements that date from one edition, in one partition. Each track has a race time
 * of its own, so a backfill runs through history on one while the others stay live, and simply goes
 * on when it has caught up.
 */
final class Track {
  static final long NEVER = Long.MAX_VALUE;

  private final int number;
  private final int sources;
  private final Holders<Backlog> backlogs;
  private final Agenda agenda;
  private final IntFunction<OrderedFold> folds;
  private OrderedFold fold;

  /** {@code folds} gives the fold under an edition. */
  Track(
      int number,
      int sources,
      Holders<Backlog> backlogs,
      Agenda agenda,
      IntFunction<OrderedFold> folds) {
    this.number = number;
    this.sources = sources;
    this.backlogs = backlogs;
    this.agenda = agenda;
    this.folds = folds;
    fold = folds.apply(Math.max(number, backlog().edition()));
  }

  int number() {
    return number;
  }

  /** The one in force at its race time. */
  Catalog catalog() {
    return fold.catalog();
  }

  Backlog backlog() {
    return backlogs.get(Backlog.name(number));
  }

  /** Whether it may still pay under rules that this edition has replaced. */
  boolean precedes(int edition) {
    Backlog.Switch next = backlog().nextSwitch();
    return next != null && next.edition() <= edition;
  }

  /**
   * An edition comes into force at the race time that its earliest pointer settles. Up to there,
   * every partition has sent all that the rules before it need.
   */
  boolean release(int most, Gate gate) {
    Backlog backlog = backlog();
    long clock = backlog.slowestClock(sources);
    Backlog.Switch next = backlog.nextSwitch();
    if (next == null || next.receipt() > clock) {
      return release(backlog, clock, most, gate);
    }
    if (!release(backlog, next.receipt(), most, gate)) {
      backlogs.changed(backlog);
      backlog.make(next);
      fold = folds.apply(next.edition());
    }
    return true;
  }

  private boolean release(Backlog backlog, long clock, int most, Gate gate) {
    long settle = catalog().settle();
    // No contribution still to come has a race time before this.
    long settled = clock == Long.MIN_VALUE ? clock : clock - settle;
    Lane live = backlog.queue(Dispatch.LIVE);
    Backlog.Import ended = backlog.nextImport();
    for (int done = 0; done < most; done++) {
      if (agenda.hasJobs()) {
        fold.work();
        done += OrderedFold.SLICE;
        continue;
      }
      boolean importing = ended != null && ended.instant() < Math.min(settled, live.earliest());
      long until = ended != null && importing ? ended.instant() : settled;
      // Live timers up to an import's instant end before it; its own end among its rows.
      Backlog.Import begun = ended != null && ended.begun() ? ended : null;
      Lane queue = begun == null ? live : backlog.queue(begun.lane());
      long next = queue.earliest();
      if (agenda.nextTime() <= Math.min(next, until)) {
        Agenda.Timer timer = agenda.takeTimer();
        fold.fire(timer, begun == null ? backlog.originAt(timer.time() + settle) : begun.origin());
        continue;
      }
      if (!importing && next >= settled) {
        return false;
      }
      backlogs.changed(backlog);
      if (ended == null || !importing || (ended.begun() && next != NEVER)) {
        Entrant entrant = queue.next();
        if (gate.enter(entrant.contribution().cause().event())) {
          done += fold.take(entrant, importing);
          gate.leave();
        }
      } else {
        backlog.advance(ended);
        ended = backlog.nextImport();
      }
    }
    return true;
  }

  /** See {@link OrderedStage#waitsFor}. */
  long waitsFor() {
    if (agenda.hasJobs()) {
      return Long.MIN_VALUE;
    }
    Backlog backlog = backlog();
    Backlog.Import ended = backlog.nextImport();
    long next = Math.min(agenda.nextTime(), backlog.queue(Dispatch.LIVE).earliest());
    next = ended == null ? next : Math.min(next, ended.instant());
    return next == NEVER ? NEVER : next + catalog().settle() + 1;
  }

  long lane() {
    Backlog.Import ended = backlog().nextImport();
    return ended != null && ended.begun() ? ended.lane() : Dispatch.LIVE;
  }
}
