package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.rig.UnlockReader;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * Each event is due at a fixed instant, and its unlock is timed from then, not from when it was
 * really sent, so a stall counts against every event that it held up.
 */
@Command(name = "latency", description = "Times send to committed unlock at a steady rate.")
final class Latency implements Callable<Integer> {
  private static final Duration LONGEST_LAG = Duration.ofMinutes(1);

  @Mixin private final Pace pace = new Pace();
  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();
  @Mixin private final SeedOption seed = new SeedOption();

  @Override
  public Integer call() throws Exception {
    pace.check();
    long events = pace.rate * pace.length().toSeconds();
    var workload =
        new Workload(Workload.Kind.MAIN, seed.get(), (int) events, Workload.Kind.MAIN.players);
    Histogram micros;
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP))) {
      Child laurel = rig.start(Contender.LAUREL, workload);
      laurel.awaitReady();
      try (EventSender sender = rig.sender(workload, Pace.PRODUCER_DEFAULT_LINGER);
          UnlockReader unlocks = rig.unlocks(workload)) {
        micros = measure(workload, sender, unlocks, laurel);
      }
    }
    if (micros.getTotalCount() == 0) {
      throw new BenchmarkException("Nothing was unlocked after the warm-up. Raise --seconds.");
    }
    figures.add("eventsPerSecond", "Events a second", pace.rate);
    figures.add("unlocks", "Unlocks timed", (double) micros.getTotalCount());
    figures.add("millis.p50", "Median, ms", micros.getValueAtPercentile(50) / 1e3);
    figures.add("millis.p99", "99th percentile, ms", micros.getValueAtPercentile(99) / 1e3);
    figures.add("millis.p999", "99.9th percentile, ms", micros.getValueAtPercentile(99.9) / 1e3);
    figures.add("millis.max", "Longest, ms", micros.getMaxValue() / 1e3);
    figures.print();
    return 0;
  }

  private Histogram measure(
      Workload workload, EventSender sender, UnlockReader unlocks, Child laurel)
      throws IOException {
    List<Earned> expected = workload.unlocks();
    Map<String, Integer> positions = positionsOfCauses(workload, expected);
    Events log = workload.log();
    var micros = new Histogram(3);
    var seen = new ArrayList<Earned>();
    System.err.printf("Sending for %d s...%n", pace.length().toSeconds());
    long start = System.nanoTime();
    var sending = CompletableFuture.runAsync(() -> send(log, workload.events(), sender, start));
    long deadline = due(start, workload.events()) + LONGEST_LAG.toNanos();
    while (seen.size() < expected.size() && System.nanoTime() < deadline) {
      laurel.requireAlive();
      unlocks.poll(
          Duration.ofMillis(100),
          unlock -> {
            seen.add(unlock);
            int position = positions.getOrDefault(unlock.event(), -1);
            if (position >= pace.warmUp * pace.rate) {
              micros.recordValue((System.nanoTime() - due(start, position)) / 1_000);
            }
          });
    }
    Agreement.require("laurel", expected, seen);
    sending.join();
    return micros;
  }

  private void send(Events log, int events, EventSender sender, long start) {
    for (int position = 0; position < events; position++) {
      Pace.await(due(start, position));
      sender.send(log.next());
    }
    sender.flush();
  }

  private long due(long start, int position) {
    return start + position * 1_000_000_000L / pace.rate;
  }

  private static Map<String, Integer> positionsOfCauses(Workload workload, List<Earned> unlocks) {
    var positions = new HashMap<String, Integer>();
    unlocks.forEach(unlock -> positions.put(unlock.event(), -1));
    Events log = workload.log();
    for (int position = 0; position < workload.events(); position++) {
      positions.replace(log.next().id(), -1, position);
    }
    return positions;
  }
}
