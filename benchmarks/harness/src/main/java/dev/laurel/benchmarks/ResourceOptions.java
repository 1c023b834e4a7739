package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Resources;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** How the contenders' processes are started. */
final class ResourceOptions {
  static final String USUAL_HEAP = "2g";

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "For each contender's JVM, such as --jvm=-XX:StartFlightRecording=filename=F.")
  private List<String> jvm = new ArrayList<>();

  Resources withHeap(String heap) {
    return new Resources(heap, threads, jvm);
  }
}
