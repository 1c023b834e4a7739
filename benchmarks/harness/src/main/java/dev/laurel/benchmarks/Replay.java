package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "replay", description = "Times ./laurel replay on a long and a ten-line file.")
final class Replay implements Callable<Integer> {
  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--jvm", paramLabel = "OPTION", description = "For Laurel's JVM.")
  private List<String> jvm = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Workload workload = size.of(Workload.Kind.MAIN);
    try (var scratch = new Scratch()) {
      double tenLines = medianSeconds(workload.prefix(10), 5, scratch);
      double whole = medianSeconds(workload, 3, scratch);
      figures.add("events", "Events", workload.events());
      figures.add(
          "eventsPerSecond", "Events a second, start-up included", workload.events() / whole);
      figures.add("tenLinesSeconds", "Seconds for ten lines and 200 achievements", tenLines);
    }
    figures.print();
    return 0;
  }

  private double medianSeconds(Workload workload, int runs, Scratch scratch)
      throws IOException, InterruptedException {
    System.err.printf("Replaying %,d events %d times...%n", workload.events(), runs);
    WorkloadFiles files = WorkloadFiles.write(workload, scratch.folder("files"));
    var expected = workload.unlocks();
    double[] seconds = new double[runs];
    for (int run = 0; run < runs; run++) {
      ReplayRun replay = ReplayRun.of(files, jvm, scratch);
      Agreement.require("replay", expected, replay.unlocks());
      seconds[run] = replay.seconds();
    }
    Arrays.sort(seconds);
    return seconds[runs / 2];
  }
}
