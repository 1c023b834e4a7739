package dev.laurel.benchmarks;

import dev.laurel.benchmarks.OrderedRun.Arrival;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.rig.Resources;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** How soon a live race's winner is paid. */
record Race(Pace pace) {
  private static final String ID = "first-boss";
  private static final String EVENT = "boss_beaten";
  private static final List<String> ACHIEVEMENTS =
      List.of(ID + ": {event: " + EVENT + ", per: match, repeat: each, first: 1}");

  void measure(Workload workload, Resources resources, Figures figures)
      throws IOException, ExecutionException, InterruptedException {
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources);
        var run = new OrderedRun(scratch, rig, workload, ACHIEVEMENTS);
        EventSender sender = rig.sender(workload, Pace.PRODUCER_DEFAULT_LINGER)) {
      System.err.printf("Racing for %d s...%n", pace.length().toSeconds());
      long warm = System.nanoTime() + Duration.ofSeconds(pace.warmUp).toNanos();
      var flow =
          new Flow(workload.log(), pace.rate, sender, event -> event.type().name().equals(EVENT));
      try (flow) {
        Thread.sleep(pace.length().toMillis());
      }
      List<Arrival> wins =
          run.finish().stream().filter(won -> won.unlock().achievement().equals(ID)).toList();
      Flow.report(
          flow.delays(wins, warm, Long.MAX_VALUE), "race", "Races won, with settle 2 s", figures);
    }
  }
}
