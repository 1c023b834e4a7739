package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Times a takeover. A partition flows again once a reader has the unlock of an event that was due
 * after the old instance had ended, so the backlog counts, and that instance's last work does not.
 */
final class Resumption {
  /** In seconds from the signal. */
  record Times(double gone, double flowing) {}

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Set<Integer> flowing = new HashSet<>();
  private long gone = System.nanoTime();

  synchronized void heard(Earned unlock, long due) {
    if (due - gone > 0 && flowing.add(Topics.partition(unlock.player(), Rig.PARTITIONS))) {
      notifyAll();
    }
  }

  /** To be called as soon as the instance has ended. */
  synchronized Times await(long signal) throws InterruptedException {
    gone = System.nanoTime();
    flowing.clear();
    while (flowing.size() < Rig.PARTITIONS) {
      if (System.nanoTime() - gone > PATIENCE.toNanos()) {
        throw new BenchmarkException("After a minute, unlocks flow only in partitions " + flowing);
      }
      wait(1_000);
    }
    return new Times((double) (gone - signal) / 1e9, (double) (System.nanoTime() - signal) / 1e9);
  }
}
