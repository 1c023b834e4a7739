package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a track has still to do of its own accord: timers, and jobs too long for one step. Nothing
 * else is folded while a job is left, so a job sees the state of the instant that began it.
 */
final class Agenda {
  /**
   * The end of a hold or of a rank's period or, with no achievement, a step of an {@link
   * EraseSweep}.
   *
   * @param holder empty for a rank
   */
  record Timer(long time, String holder, int achievement, Object scope) {
    private Object key() {
      return tuple(time, holder, (long) achievement, scope);
    }
  }

  private final Ledgers ledgers;
  private final int track;
  // Both are asked before every contribution, so they are worked out only after a change.
  private long nextTime;
  private boolean hasJobs;
  private boolean known;

  Agenda(Ledgers ledgers, int track) {
    this.ledgers = ledgers;
    this.track = track;
  }

  int track() {
    return track;
  }

  void set(Timer timer, boolean on) {
    change().put(Ledgers.TIMERS, timer.key(), on ? true : null);
  }

  /** When the first timer ends, or the greatest long. */
  long nextTime() {
    refresh();
    return nextTime;
  }

  Timer takeTimer() {
    Object key = first(Ledgers.TIMERS).key();
    change().put(Ledgers.TIMERS, key, null);
    return new Timer(
        longPart(key, 0),
        part(key, 1, String.class),
        (int) longPart(key, 2),
        part(key, 3, Object.class));
  }

  void add(Job job) {
    change().put(Ledgers.JOBS, serial(), job.stored());
  }

  boolean hasJobs() {
    refresh();
    return hasJobs;
  }

  Job firstJob() {
    return Job.from(first(Ledgers.JOBS).value());
  }

  /** Replaces the first job by what is left of it, if anything. */
  void continueWith(@Nullable Job rest) {
    change().put(Ledgers.JOBS, first(Ledgers.JOBS).key(), rest == null ? null : rest.stored());
  }

  /** A number that this track has not given out before. */
  long serial() {
    Holder agenda = ledgers.changeAgenda(track);
    long serial = agenda.cells().getLong(Ledgers.SERIAL) + 1;
    agenda.cells().put(Ledgers.SERIAL, serial);
    return serial;
  }

  private Holder change() {
    known = false;
    return ledgers.changeAgenda(track);
  }

  private void refresh() {
    if (!known) {
      Table.Entry timer = ledgers.agenda(track).table(Ledgers.TIMERS).first();
      nextTime = timer == null ? Long.MAX_VALUE : longPart(timer.key(), 0);
      hasJobs = !ledgers.agenda(track).table(Ledgers.JOBS).isEmpty();
      known = true;
    }
  }

  private Table.Entry first(int cell) {
    return Objects.requireNonNull(ledgers.agenda(track).table(cell).first());
  }
}
