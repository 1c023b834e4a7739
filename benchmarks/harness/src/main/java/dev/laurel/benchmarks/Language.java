package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Result;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.benchmarks.workload.Workload.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "language",
    description = "Measures what every measure, a large catalog and a long history cost.")
final class Language implements Callable<Integer> {
  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();

  @Override
  public Integer call() throws Exception {
    try (var scratch = new Scratch()) {
      try (var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP))) {
        double main = rate("main", size.of(Kind.MAIN), rig, scratch);
        double measures = rate("measures", size.of(Kind.MEASURES), rig, scratch);
        double wide = rate("wide", size.of(Kind.WIDE), rig, scratch);
        figures.add("ratios.measures", "Rate of measures / main", measures / main);
        figures.add("ratios.wide", "Rate of wide / main", wide / main);
      }
      figures.add(
          "wide.loadSeconds",
          "Seconds to validate 5,000 achievements, with start-up",
          secondsToValidate(size.of(Kind.WIDE), scratch));
    }
    Veteran.Costs costs = new Veteran().measure();
    figures.add("veteran.nanos", "ns for each event of a player with a million", costs.veteran());
    figures.add("newcomer.nanos", "ns for each event of a new player", costs.newcomer());
    figures.add("ratios.veteran", "Cost of veteran / newcomer", costs.veteran() / costs.newcomer());
    figures.print();
    return 0;
  }

  private double rate(String name, Workload workload, Rig rig, Scratch scratch) throws Exception {
    Result result = rig.run(Contender.LAUREL, workload);
    Agreement.require("the pipeline on " + name, expected(workload, scratch), result.unlocks());
    figures.add(name + ".eventsPerSecond", name + ": events a second", result.rate());
    figures.add(name + ".unlocks", name + ": unlocks", result.unlocks().size());
    return result.rate();
  }

  /** Only Laurel has every measure, so there the pipeline is held to replay. */
  private static List<Earned> expected(Workload workload, Scratch scratch)
      throws IOException, InterruptedException {
    if (workload.kind() != Kind.MEASURES) {
      return workload.unlocks();
    }
    WorkloadFiles files = WorkloadFiles.write(workload, scratch.folder("files"));
    return ReplayRun.of(files, List.of(), scratch).unlocks();
  }

  private static double secondsToValidate(Workload workload, Scratch scratch)
      throws IOException, InterruptedException {
    Path catalog = scratch.folder("catalog").resolve("catalog.yaml");
    Files.writeString(catalog, workload.catalog());
    double[] seconds = new double[3];
    for (int run = 0; run < seconds.length; run++) {
      long start = System.nanoTime();
      Child validate =
          scratch.start(
              "validate", Jvm.launcher(List.of(), List.of("validate", catalog.toString())));
      validate.awaitSuccess();
      seconds[run] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(seconds);
    return seconds[1];
  }
}
