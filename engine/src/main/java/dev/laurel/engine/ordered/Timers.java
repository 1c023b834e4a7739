package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a track has still to do without any further event: timers, and jobs too long for one step.
 * Nothing else is folded while a job is left, so a job sees the state of the instant that began it.
 */
final class Timers {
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

  private final OrderedState state;
  private final int track;
  // Both are asked before every contribution, so they are worked out only after a change.
  private long nextTime;
  private boolean hasJobs;
  private boolean known;

  Timers(OrderedState state, int track) {
    this.state = state;
    this.track = track;
  }

  int track() {
    return track;
  }

  void set(Timer timer, boolean on) {
    change().put(OrderedState.TIMERS, timer.key(), on ? true : null);
  }

  /** Takes it away, and leaves no trace of its holder's name. */
  void purge(Timer timer) {
    Erasures.purge(change(), OrderedState.TIMERS, timer.key());
  }

  /** When the first timer ends, or the greatest long. */
  long nextTime() {
    refresh();
    return nextTime;
  }

  Timer takeTimer() {
    Object key = first(OrderedState.TIMERS).key();
    change().put(OrderedState.TIMERS, key, null);
    return new Timer(
        longPart(key, 0),
        part(key, 1, String.class),
        (int) longPart(key, 2),
        part(key, 3, Object.class));
  }

  void add(PendingWork job) {
    change().put(OrderedState.JOBS, serial(), job.stored());
  }

  boolean hasJobs() {
    refresh();
    return hasJobs;
  }

  PendingWork firstJob() {
    return PendingWork.from(first(OrderedState.JOBS).value());
  }

  /** Replaces the first job by what is left of it, if anything. */
  void continueWith(@Nullable PendingWork rest) {
    change()
        .put(
            OrderedState.JOBS, first(OrderedState.JOBS).key(), rest == null ? null : rest.stored());
  }

  /** A number that this track has not given out before. */
  long serial() {
    Holder timers = state.changeTimers(track);
    long serial = timers.cells().getLong(OrderedState.SERIAL) + 1;
    timers.cells().put(OrderedState.SERIAL, serial);
    return serial;
  }

  private Holder change() {
    known = false;
    return state.changeTimers(track);
  }

  private void refresh() {
    if (!known) {
      Table.Entry timer = state.timers(track).table(OrderedState.TIMERS).first();
      nextTime = timer == null ? Long.MAX_VALUE : longPart(timer.key(), 0);
      hasJobs = !state.timers(track).table(OrderedState.JOBS).isEmpty();
      known = true;
    }
  }

  private Table.Entry first(int cell) {
    return Objects.requireNonNull(state.timers(track).table(cell).first());
  }
}
