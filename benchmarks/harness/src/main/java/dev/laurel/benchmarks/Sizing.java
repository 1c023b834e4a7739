package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Footprint;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.rig.Speed;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.Workload;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * Folds three logs by one catalog. A few veterans show what an event adds to the state for good,
 * and what the heap holds besides players; newcomers and regulars show what a player takes.
 */
@Command(name = "sizing", description = "Measures bytes for each player and event, and CPU.")
final class Sizing implements Callable<Integer> {
  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();
  @Mixin private final SeedOption seed = new SeedOption();

  @Override
  public Integer call() throws Exception {
    var veterans = new Workload(Workload.Kind.MAIN, seed.get(), 600_000, 100);
    var newcomers = new Workload(Workload.Kind.CROWD, seed.get(), 300_000, 200_000);
    var regulars = new Workload(Workload.Kind.MAIN, seed.get(), 6_000_000, 100_000);
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP))) {
      Footprint few = fold(rig, scratch, veterans);
      add("event.store", "An event, in the store for good", few.store(), veterans.events());
      add("event.compacted", "  in the compacted changelog", few.compacted(), veterans.events());
      figures.add("heapMiB", "The heap with next to no players, MiB", few.heap() / 0x1p20);
      addPlayers("newcomer", newcomers, fold(rig, scratch, newcomers), few.heap());
      Footprint main = fold(rig, scratch, regulars);
      addPlayers("regular", regulars, main, few.heap());
      addTraffic(regulars, main);
    }
    figures.print();
    return 0;
  }

  private static Footprint fold(Rig rig, Scratch scratch, Workload workload) throws Exception {
    Footprint footprint = Footprint.of(rig, scratch, workload);
    Agreement.require("laurel", workload.unlocks(), footprint.earned());
    return footprint;
  }

  private void addPlayers(String kind, Workload workload, Footprint bytes, long otherHeap) {
    Events log = workload.log();
    long players =
        Stream.generate(() -> log.next().player()).limit(workload.events()).distinct().count();
    figures.add(
        kind + ".events", "A " + kind + "'s events", (double) workload.events() / (double) players);
    add(kind + ".store", "  in the store", bytes.store(), players);
    add(kind + ".compacted", "  in the compacted changelog", bytes.compacted(), players);
    add(kind + ".heap", "  on the heap, while active", bytes.heap() - otherHeap, players);
  }

  private void addTraffic(Workload workload, Footprint bytes) {
    Speed speed = bytes.speed();
    if (speed == null) {
      throw new BenchmarkException("The log was too short to time.");
    }
    int events = workload.events();
    add("event.topic", "An event, in its topic", bytes.events(), events);
    add("event.changelogs", "  written to the changelogs", bytes.changelogs(), events);
    add("event.notices", "  written to the notices", bytes.notices(), events);
    add("event.unlocks", "  written to the unlocks", bytes.unlocks(), events);
    add("unlock.topic", "An unlock, in its topic", bytes.unlocks(), bytes.earned().size());
    figures.add("core.laurel", "Events a second for a core of Laurel", 1e6 / speed.cpuMicros());
    figures.add("core.broker", "  of the broker, serving Laurel", 1e6 / speed.brokerCpuMicros());
    figures.add("core.brokerIngest", "  of the broker, taking them in", 1e6 / bytes.ingestMicros());
  }

  private void add(String path, String label, long bytes, long count) {
    figures.add(path + "Bytes", label + ", bytes", (double) bytes / (double) count);
  }
}
