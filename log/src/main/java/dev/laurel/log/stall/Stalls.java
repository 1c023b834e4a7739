package dev.laurel.log.stall;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.SetAsides;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Finds the stream threads of an instance that have had one record in hand for too long. */
public final class Stalls {
  // Ten times what the limits let an event take, and less than a transaction may last.
  static final Duration LIMIT = Duration.ofSeconds(10);

  private record Sample(long steps, long since, boolean reported) {}

  private final Map<Thread, Activity> threads = new ConcurrentHashMap<>();
  private Map<Activity, Sample> samples = Map.of();
  private volatile List<Work> stalled = List.of();

  public Activity ofThisThread() {
    return threads.computeIfAbsent(Thread.currentThread(), thread -> new Activity());
  }

  /** As of the last {@link #check}. */
  public List<Work> stalled() {
    return stalled;
  }

  /** What the threads have in hand at this moment. */
  public List<Work> inHand() {
    return threads.values().stream().map(Activity::inHand).filter(Objects::nonNull).toList();
  }

  /**
   * Call this every second or so, from one thread.
   *
   * @throws LaurelException once a stalled record has been set aside, since Java cannot stop the
   *     thread that has it
   */
  public void check(long nanos, SetAsides setAsides, Consumer<String> remarks) {
    threads.keySet().removeIf(thread -> !thread.isAlive());
    var next = new HashMap<Activity, Sample>();
    var found = new ArrayList<Work>();
    for (Activity activity : threads.values()) {
      long steps = activity.steps();
      Work work = activity.inHand();
      Sample sample = samples.get(activity);
      if (sample == null || sample.steps() != steps) {
        sample = new Sample(steps, nanos, false);
      } else if (work != null && nanos - sample.since() >= LIMIT.toNanos()) {
        found.add(work);
        if (!sample.reported()) {
          remarks.accept(
              "A task has been stalled for %d s on %s.%s"
                  .formatted(LIMIT.toSeconds(), work.place(), work.remedy()));
        }
        sample = new Sample(steps, sample.since(), true);
      }
      next.put(activity, sample);
    }
    if (found.isEmpty() && !stalled.isEmpty()) {
      remarks.accept("No task is stalled any more.");
    }
    samples = next;
    stalled = List.copyOf(found);
    for (Work work : found) {
      if (work.isAmong(setAsides)) {
        throw LaurelException.failed(
            "What stalled a task (%s) has been set aside. Start this instance again to go on."
                .formatted(work.place()));
      }
    }
  }
}
