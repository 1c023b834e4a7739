package dev.laurel.benchmarks;

import dev.laurel.benchmarks.OrderedRun.Arrival;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/** Sends a log at a steady rate, as if it were happening now, until it is closed. */
final class Flow implements AutoCloseable {
  private final Map<String, Long> dueAt = new HashMap<>();
  private final CompletableFuture<Void> sending;
  private volatile boolean closed;

  /** Only what the {@code timed} events unlock can be timed afterwards. */
  Flow(Events log, int rate, EventSender sender, Predicate<GameEvent> timed) {
    sending =
        CompletableFuture.runAsync(
            () -> send(log, rate, sender, timed), task -> new Thread(task).start());
  }

  private void send(Events log, int rate, EventSender sender, Predicate<GameEvent> timed) {
    long start = System.nanoTime();
    long startMillis = System.currentTimeMillis();
    for (long sent = 0; !closed; sent++) {
      long after = sent * 1_000_000_000L / rate;
      Pace.await(start + after);
      GameEvent event = log.next();
      // Given another time, it would be a reused id.
      while (log.wasResend()) {
        event = log.next();
      }
      if (timed.test(event)) {
        dueAt.put(event.id(), start + after);
      }
      sender.send(event.at(startMillis + after / 1_000_000));
    }
    sender.flush();
  }

  /** Microseconds to these unlocks from when their events were due, if that was in the span. */
  Histogram delays(List<Arrival> arrivals, long fromNanos, long toNanos) {
    var micros = new Histogram(3);
    for (Arrival arrival : arrivals) {
      Long due = dueAt.get(arrival.unlock().event());
      if (due != null && due >= fromNanos && due <= toNanos) {
        micros.recordValue((arrival.nanos() - due) / 1_000);
      }
    }
    return micros;
  }

  static void report(Histogram micros, String path, String what, Figures figures) {
    double scale = micros.getTotalCount() == 0 ? Double.NaN : 1e-3;
    figures.add(path + ".count", what, (double) micros.getTotalCount());
    figures.add(path + ".millis.p50", "  median, ms", micros.getValueAtPercentile(50) * scale);
    figures.add(
        path + ".millis.p99", "  99th percentile, ms", micros.getValueAtPercentile(99) * scale);
    figures.add(path + ".millis.max", "  longest, ms", micros.getMaxValue() * scale);
  }

  @Override
  public void close() {
    closed = true;
    sending.join();
  }
}
