package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ordered", description = "Measures races, ranks and shared goals.")
final class Ordered implements Callable<Integer> {
  enum Part {
    RATE,
    RACE,
    CLOSING
  }

  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final Pace pace = new Pace();
  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--only", split = ",", description = "Of rate, race and closing.")
  private List<Part> parts = new ArrayList<>(List.of(Part.values()));

  @Option(names = "--entrants", description = "Players in closing (default: ${DEFAULT-VALUE}).")
  private int entrants = 1_000_000;

  @Option(names = "--heap", description = "For closing, as -Xmx takes it (default: 1g).")
  private String heap = "1g";

  @Override
  public Integer call() throws Exception {
    pace.check();
    if (entrants < 1) {
      throw new BenchmarkException("Give --entrants of 1 or more.");
    }
    Workload workload = size.of(Workload.Kind.MATCHES);
    var usual = resources.withHeap(ResourceOptions.USUAL_HEAP);
    if (parts.contains(Part.RATE)) {
      OrderedRate.measure(workload, usual, figures);
    }
    if (parts.contains(Part.RACE)) {
      new Race(pace).measure(workload, usual, figures);
    }
    if (parts.contains(Part.CLOSING)) {
      new Closing(entrants).measure(workload, resources.withHeap(heap), figures);
    }
    figures.print();
    return 0;
  }
}
