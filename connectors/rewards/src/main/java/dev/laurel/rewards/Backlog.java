package dev.laurel.rewards;

import dev.laurel.rewards.Schedule.Batch;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where the thread that reads Kafka meets those that call handlers. Its lock guards all lanes. */
final class Backlog {
  /** What came of a failure. */
  record Setback(@Nullable Trouble trouble, Duration retryIn) {}

  // Longer than any process lives, and short enough to add to a time.
  private static final Duration LONGEST_WAIT = Duration.ofDays(36_500);

  // Fewer than this may each have a fault of their own.
  private static final int PLAYERS_IN_AN_OUTAGE = 3;

  private final Patience patience;
  private final Schedule schedule = new Schedule();
  private final long origin = System.nanoTime();

  /** The players for whom the destination has been unavailable since the last success. */
  private final Set<String> unserved = new HashSet<>();

  private long successes;

  /** How many pauses the present outage has had. Zero when there is none. */
  private int pauses;

  private long pausedUntil;
  private boolean stopped;

  Backlog(Patience patience) {
    this.patience = patience;
  }

  /** What an earlier run held comes first, and is tried at once, parked or not. */
  synchronized void add(Lane lane, List<Parcel> parcels) {
    for (Parcel parcel : parcels) {
      parcel.ticket = schedule.nextTicket();
      Line line = lane.add(parcel);
      if (line.out == 0 && line.waiting.size() == 1) {
        line.failing = parcel.trouble == null ? null : parcel;
        reschedule(line);
      }
    }
    if (!parcels.isEmpty()) {
      notifyAll();
    }
  }

  /** Waits for parcels that may be handled now. Null once stopped. */
  synchronized @Nullable Batch take(int most) throws InterruptedException {
    while (!stopped) {
      long now = now();
      long due = Math.max(pausedUntil, schedule.nextDue(now));
      if (due <= now) {
        return pauses > 0 ? schedule.takeProbe() : schedule.take(most);
      }
      TimeUnit.NANOSECONDS.timedWait(this, Math.min(due - now, LONGEST_WAIT.toNanos()));
    }
    return null;
  }

  synchronized void succeeded(Batch batch) {
    successes++;
    endOutage();
    for (int i = 0; i < batch.parcels().size(); i++) {
      Line line = batch.lines().get(i);
      line.out--;
      line.lane.out--;
      line.lane.done(line, batch.parcels().get(i));
      reschedule(line);
    }
    notifyAll();
  }

  /** Schedules the retry. Returns null for a batch that is split up to find the parcel at fault. */
  synchronized @Nullable Setback failed(Batch batch, Exception cause) {
    putBack(batch);
    // A destination that has taken others since these last failed is up, whatever it says of them.
    boolean atFault =
        !(cause instanceof UnavailableException)
            || batch.parcels().stream().anyMatch(parcel -> parcel.successesAtFailure < successes);
    for (Parcel parcel : batch.parcels()) {
      parcel.successesAtFailure = successes;
      parcel.alone |= atFault;
    }
    Duration asked = cause instanceof UnavailableException down ? down.retryAfter() : Duration.ZERO;
    if (batch.parcels().size() > 1) {
      batch.lines().forEach(this::reschedule);
      return atFault ? null : new Setback(null, pause(asked));
    }
    Parcel parcel = batch.parcels().get(0);
    Line line = batch.lines().get(0);
    parcel.failures++;
    if (atFault) {
      parcel.trouble = patience.after(parcel.trouble, cause);
    }
    Duration delay = parcel.skipped ? Duration.ZERO : longer(patience.delay(parcel), asked);
    if (!line.lane.closed) {
      schedule.delay(line, in(delay));
    }
    remember(line, parcel);
    // One that is known to be at fault says nothing about the destination.
    if (parcel.trouble == null) {
      unserved.add(line.player);
      if (pauses > 0 || unserved.size() >= PLAYERS_IN_AN_OUTAGE) {
        delay = longer(delay, pause(asked));
      }
    }
    return new Setback(parcel.trouble, delay);
  }

  /** For a batch whose handler has stopped the consumer. */
  synchronized void abandon(Batch batch) {
    stop();
    putBack(batch);
    remember(batch.lines().get(0), batch.parcels().get(0));
  }

  private static void remember(Line line, Parcel parcel) {
    line.failing = parcel;
    line.lane.changed(parcel);
  }

  private void putBack(Batch batch) {
    for (int i = batch.parcels().size() - 1; i >= 0; i--) {
      Line line = batch.lines().get(i);
      line.out--;
      line.lane.out--;
      line.waiting.addFirst(batch.parcels().get(i));
      batch.parcels().get(i).shrink();
    }
    notifyAll();
  }

  /**
   * Stops all deliveries for a while. The wait that the destination asked for counts only once a
   * probe has failed too, and only up to the longest back-off: it may be meant for a few players.
   */
  private Duration pause(Duration asked) {
    unserved.clear();
    // Handlers that fail together have met one outage, not several.
    if (pausedUntil <= now()) {
      Duration wait = patience.backoff().jittered(++pauses);
      pausedUntil = in(pauses == 1 ? wait : longer(wait, patience.backoff().capped(asked)));
    }
    return Duration.ofNanos(Math.max(0, pausedUntil - now()));
  }

  private void endOutage() {
    unserved.clear();
    pauses = 0;
    pausedUntil = 0;
  }

  private static Duration longer(Duration one, Duration other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  private void reschedule(Line line) {
    if (line.out == 0 && !line.waiting.isEmpty() && !line.lane.closed) {
      schedule.ready(line);
    }
  }

  /** A request about a parcel that has been handled meanwhile does nothing. */
  synchronized void apply(Lane lane, Entry.Request request) {
    Line line = lane.line(request.player());
    Parcel parcel = line == null ? null : line.failing;
    if (line == null || parcel == null || parcel.number != request.number()) {
      return;
    }
    parcel.skipped |= request.skip();
    parcel.trouble = parcel.trouble == null ? null : parcel.trouble.resent();
    lane.changed(parcel);
    schedule.remove(line);
    reschedule(line);
    notifyAll();
  }

  /** Ends the wait for a destination, which has just changed. */
  synchronized void resume() {
    endOutage();
    schedule.retryBlameless();
    notifyAll();
  }

  synchronized boolean wantsMore(Lane lane) {
    return lane.wantsMore();
  }

  synchronized long bytes(Lane lane) {
    return lane.bytes();
  }

  synchronized boolean isBlocked(Lane lane) {
    return lane.lines().stream().allMatch(line -> line.failing != null);
  }

  synchronized boolean isIdle(Lane lane) {
    return lane.isIdle();
  }

  synchronized Position checkpoint(
      Lane lane, Position read, Map<Entry.Key, @Nullable Entry> changes) {
    return lane.checkpoint(read, changes);
  }

  /** Hands out no more of their parcels, and waits a while for those that handlers have. */
  synchronized void close(Collection<Lane> lanes, Duration longest) {
    for (Lane lane : lanes) {
      lane.closed = true;
      lane.lines().forEach(schedule::remove);
    }
    long deadline = in(longest);
    try {
      while (lanes.stream().anyMatch(lane -> lane.out > 0) && now() < deadline) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - now());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  synchronized boolean isStopped() {
    return stopped;
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private long in(Duration wait) {
    return now() + (wait.compareTo(LONGEST_WAIT) < 0 ? wait : LONGEST_WAIT).toNanos();
  }
}
