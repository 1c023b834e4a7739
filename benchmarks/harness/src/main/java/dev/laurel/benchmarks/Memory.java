package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.Resources;
import dev.laurel.benchmarks.rig.Result;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "memory", description = "Folds ten million players in a small heap, both ways.")
final class Memory implements Callable<Integer> {
  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final ResourceOptions processes = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--heap", description = "As -Xmx takes it (default: ${DEFAULT-VALUE}).")
  private String heap = "1g";

  @Override
  public Integer call() throws Exception {
    Workload crowd = size.of(Workload.Kind.CROWD);
    Resources resources = processes.withHeap(heap);
    List<Earned> expected = crowd.unlocks();
    figures.line("In a heap of " + heap + ":");
    figures.add("players", "Players", crowd.players());
    figures.add("events", "Events", crowd.events());
    figures.add("unlocks", "Unlocks, checked for both", expected.size());
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources)) {
      Result pipeline = rig.run(Contender.LAUREL, crowd);
      Agreement.require("the pipeline", expected, pipeline.unlocks());
      figures.add("pipeline.eventsPerSecond", "Pipeline, events a second", pipeline.rate());
    }
    try (var scratch = new Scratch()) {
      System.err.println("Replaying...");
      var options = new ArrayList<>(resources.moreOptions());
      options.add("-Xmx" + heap);
      ReplayRun replay =
          ReplayRun.of(WorkloadFiles.write(crowd, scratch.folder("files")), options, scratch);
      Agreement.require("replay", expected, replay.unlocks());
      figures.add(
          "replay.eventsPerSecond", "Replay, events a second", crowd.events() / replay.seconds());
    }
    figures.print();
    return 0;
  }
}
