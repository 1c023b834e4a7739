package dev.laurel.benchmarks;

import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Writes a workload as catalog.yaml and events.jsonl.")
final class Generate implements Callable<Integer> {
  @Mixin private final WorkloadOptions workload = new WorkloadOptions();

  @Parameters(paramLabel = "DIR")
  private Path folder = Path.of("");

  @Option(names = "--workload", description = "main (default), measures, wide or crowd.")
  private Workload.Kind kind = Workload.Kind.MAIN;

  @Override
  public Integer call() throws IOException {
    WorkloadFiles files = WorkloadFiles.write(workload.of(kind), folder);
    System.out.println(files.catalog());
    System.out.println(files.events());
    return 0;
  }
}
