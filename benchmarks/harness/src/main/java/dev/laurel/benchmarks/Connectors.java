package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.ClientRun;
import dev.laurel.benchmarks.rig.LedgerRun;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.rig.Speed;
import dev.laurel.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "connectors", description = "Times the game client, and the ledger on PostgreSQL.")
final class Connectors implements Callable<Integer> {
  private enum Part {
    CLIENT,
    LEDGER
  }

  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "client|ledger",
      description = "Default: both.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--unlocks", paramLabel = "N", description = "For the ledger (default: 1000000).")
  private int unlocks = 1_000_000;

  @Option(names = "--jvm", paramLabel = "OPTION", description = "For the ledger's JVM.")
  private List<String> jvm = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    if (unlocks < 10) {
      throw new BenchmarkException("The ledger needs at least ten unlocks.");
    }
    Workload workload = size.of(Workload.Kind.MAIN);
    if (parts.contains(Part.CLIENT)) {
      try (var scratch = new Scratch()) {
        ClientRun client = ClientRun.of(workload, scratch);
        figures.add("client.events", "Client: events", workload.events());
        figures.add(
            "client.eventsPerSecond",
            "Client: acknowledged a second, from one thread",
            client.eventsPerSecond());
        figures.add("client.sendMicros", "Client: µs of that thread for each", client.sendMicros());
      }
    }
    if (parts.contains(Part.LEDGER)) {
      try (var scratch = new Scratch()) {
        Speed ledger = LedgerRun.time(workload.prefix(unlocks), jvm, scratch);
        figures.add("ledger.unlocks", "Ledger: unlocks", unlocks);
        figures.add(
            "ledger.unlocksPerSecond", "Ledger: unlocks a second", ledger.eventsPerSecond());
        figures.add(
            "ledger.cpuMicros", "Ledger: µs of its own process for each", ledger.cpuMicros());
      }
    }
    figures.print();
    return 0;
  }
}
