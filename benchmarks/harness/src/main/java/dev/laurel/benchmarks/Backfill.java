package dev.laurel.benchmarks;

import dev.laurel.admin.Backpay;
import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.log.command.Author;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One instance folds the log as it would live, and is then changed in three ways. */
@Command(name = "backfill", description = "Times deploys, and live unlocks during a backfill.")
final class Backfill implements Callable<Integer> {
  private static final int REWORDINGS = 5;
  private static final int ADDED = 20;
  private static final String COPY = "again-";
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--rate", description = "Live events a second (default: ${DEFAULT-VALUE}).")
  private int rate = 10_000;

  @Override
  public Integer call() throws Exception {
    if (rate < 1) {
      throw new BenchmarkException("Give a --rate of 1 or more.");
    }
    Workload workload = size.of(Workload.Kind.MAIN);
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP))) {
      Rig.Running laurel = rig.catchUp(Contender.LAUREL, workload);
      double live = laurel.speed() == null ? Double.NaN : laurel.speed().eventsPerSecond();
      try (var game = GameAdmin.open(rig.cluster(), new Topics(workload.game()), Map.of())) {
        var changes = new Changes(game, laurel.process());
        double slowest = 0;
        for (int round = 1; round <= REWORDINGS; round++) {
          String reworded = workload.catalog().replace("points: 10,", "points: 1" + round + ",");
          slowest = Math.max(slowest, changes.seconds(() -> changes.deploy(reworded)));
        }
        System.err.println("Rebuilding...");
        double refolded = workload.events() / changes.seconds(() -> game.rebuild(Changes.author()));
        figures.add("live.eventsPerSecond", "Live pipeline, events a second", live);
        figures.add(
            "rebuild.eventsPerSecond", "Backfill of every achievement, events a second", refolded);
        figures.add("rebuild.toLive", "Backfill to live", refolded / live);
        figures.add("deploy.millis", "Deploy with no backfill, slowest of five, ms", slowest * 1e3);
        addDuringPlay(rig, workload, changes);
      }
    }
    figures.print();
    return 0;
  }

  /** The added achievements are copies, so the plain fold also says what they must pay. */
  private void addDuringPlay(Rig rig, Workload workload, Changes changes) throws Exception {
    List<String> copied =
        workload
            .catalog()
            .split("achievements:\n", 2)[1]
            .lines()
            .limit(ADDED)
            .map(String::strip)
            .toList();
    String catalog =
        workload.catalog()
            + copied.stream().map(line -> "  " + COPY + line + "\n").collect(Collectors.joining());
    System.err.println("Adding achievements during play...");
    var micros = new Histogram(3);
    ObjLongConsumer<Earned> time =
        (unlock, due) -> {
          if (!unlock.achievement().startsWith(COPY)) {
            micros.recordValue((System.nanoTime() - due) / 1_000);
          }
        };
    try (var play = new LivePlay(rig, workload, rate, time)) {
      double seconds = changes.seconds(() -> changes.deploy(catalog));
      var expected = new ArrayList<Earned>();
      for (Earned unlock : workload.prefix(play.stop()).unlocks()) {
        expected.add(unlock);
        if (copied.stream().anyMatch(line -> line.startsWith(unlock.achievement() + ":"))) {
          expected.add(
              new Earned(
                  unlock.player(), COPY + unlock.achievement(), unlock.tier(), unlock.event()));
        }
      }
      Agreement.require("laurel", expected, play.awaitUnlocks(expected.size()));

      figures.add(
          "during.seconds", "Backfill of " + ADDED + " new achievements during play, s", seconds);
      figures.add(
          "during.unlocks", "Live unlocks timed meanwhile", (double) micros.getTotalCount());
      figures.add("during.millis.p50", "Median, ms", micros.getValueAtPercentile(50) / 1e3);
      figures.add(
          "during.millis.p99", "99th percentile, ms", micros.getValueAtPercentile(99) / 1e3);
      figures.add("during.millis.max", "Longest, ms", micros.getMaxValue() / 1e3);
    }
  }

  private record Changes(GameAdmin game, Child laurel) {
    static Author author() {
      return new Author("benchmark", System.currentTimeMillis(), "");
    }

    Receipt deploy(String catalog) {
      return game.deploy(
          List.of(new CatalogFile("catalog.yaml", catalog)),
          game.inForce(),
          author(),
          Backpay.USUAL);
    }

    /** From before its checks until every partition has committed it, and its backfill. */
    double seconds(Supplier<Receipt> change) throws IOException, InterruptedException {
      // What a long-lived server has at hand: the earlier catalogs, loaded.
      game.plan(game.catalog(game.inForce()));
      long start = System.nanoTime();
      int command = change.get().command();
      while (!game.rollout(command).finished()) {
        laurel.requireAlive();
        if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
          throw new BenchmarkException("Command " + command + " took over ten minutes.");
        }
        Thread.sleep(50);
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
