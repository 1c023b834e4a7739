package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Resources;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.formats.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Times ./laurel export events, and the replay of its file.")
final class Export implements Callable<Integer> {
  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--format", description = "parquet (the default), avro, jsonl or csv.")
  private FileFormat format = FileFormat.PARQUET;

  @Option(names = "--heap", paramLabel = "SIZE", description = "Of the export (default: 256m).")
  private String heap = "256m";

  @Option(names = "--jvm", paramLabel = "OPTION", description = "For the export's JVM.")
  private List<String> jvm = new ArrayList<>();

  @Override
  public Integer call() throws IOException, ExecutionException, InterruptedException {
    Workload workload = size.of(Workload.Kind.MAIN);
    try (var scratch = new Scratch()) {
      Path folder = scratch.folder("export");
      Path file = folder.resolve("events" + format.ending());
      double seconds;
      try (var rig = new Rig(scratch, new Resources(ResourceOptions.USUAL_HEAP, 1, List.of()))) {
        seconds = export(rig.loadGame(workload), file, scratch);
      }
      System.err.println("Replaying the export...");
      Path catalog = Files.writeString(folder.resolve("catalog.yaml"), workload.catalog());
      ReplayRun replay = ReplayRun.of(new WorkloadFiles(catalog, file), List.of(), scratch);
      Agreement.require("the export's replay", workload.unlocks(), replay.unlocks());

      double events = workload.events();
      figures.add("events", "Events", events);
      figures.add("eventsPerSecond", "Exported a second, start-up included", events / seconds);
      figures.add("bytesPerEvent", "Bytes for each event", Files.size(file) / events);
      figures.add(
          "replayedPerSecond", "Replayed a second from the file", events / replay.seconds());
    }
    figures.print();
    return 0;
  }

  private double export(String bootstrap, Path file, Scratch scratch)
      throws IOException, InterruptedException {
    System.err.println("Exporting in a heap of " + heap + "...");
    var options = new ArrayList<>(jvm);
    options.add("-Xmx" + heap);
    options.add("-Djava.io.tmpdir=" + scratch.folder("spill"));
    List<String> arguments =
        List.of("export", "events", "--to=" + file, "--bootstrap-server=" + bootstrap);
    long start = System.nanoTime();
    scratch.start("export", Jvm.launcher(options, arguments)).awaitSuccess();
    return (System.nanoTime() - start) / 1e9;
  }
}
