package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Pair;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A rolling restart of two instances under steady load, and then the death of one. */
@Command(name = "failover", description = "Times unlocks resuming after SIGTERM and after a kill.")
final class Failover implements Callable<Integer> {
  private static final Duration WARM_UP = Duration.ofSeconds(15);
  private static final Duration CALM = Duration.ofSeconds(8);

  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--rate", description = "Events a second (default: ${DEFAULT-VALUE}).")
  private int rate = 10_000;

  @Mixin private final SeedOption seed = new SeedOption();

  @Override
  public Integer call() throws Exception {
    var workload = new Workload(Workload.Kind.MAIN, seed.get(), 0, Workload.Kind.MAIN.players);
    var flow = new Resumption();
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP));
        var pair = new Pair(rig, scratch, workload);
        var play = new LivePlay(rig, workload, rate, flow::heard)) {
      figures.add("eventsPerSecond", "Events a second", rate);
      Thread.sleep(WARM_UP.toMillis());
      for (int number = 1; number <= 2; number++) {
        System.err.println("Restarting instance " + number + "...");
        long signal = System.nanoTime();
        pair.instance(number).terminate();
        report("sigterm" + number, "SIGTERM " + number, flow.await(signal));
        pair.restart(number);
        Thread.sleep(CALM.toMillis());
      }
      System.err.println("Killing instance 1...");
      long signal = System.nanoTime();
      pair.instance(1).kill();
      report("kill", "SIGKILL", flow.await(signal));

      List<Earned> expected = workload.prefix(play.stop()).unlocks();
      rig.awaitFolded(pair.instance(2), workload);
      try (var unlocks = rig.unlocks(workload)) {
        Agreement.require("laurel", expected, unlocks.rest());
      }
      figures.add("unlocks", "Unlocks, none lost or doubled", expected.size());
    }
    figures.print();
    return 0;
  }

  private void report(String path, String signal, Resumption.Times times) {
    figures.add(path + ".exitSeconds", signal + ": the process has ended, s", times.gone());
    figures.add(path + ".seconds", signal + ": every partition flows again, s", times.flowing());
  }
}
