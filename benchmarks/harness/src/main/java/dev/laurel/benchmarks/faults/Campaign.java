package dev.laurel.benchmarks.faults;

import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Postgres;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.schemas.Topics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "faults",
    showDefaultValues = true,
    description = "Harms a cluster under load, and checks that nothing is lost or doubled.")
public final class Campaign implements Callable<Integer> {
  private static final int INSTANCES = 3;
  private static final Duration STEP = Duration.ofSeconds(7);
  // The catalog's longest `hold` and its `settle`.
  private static final Duration LAST_TIMER = Duration.ofSeconds(8);

  @Option(names = "--seed", description = "Chooses the events and the faults.")
  private long seed = 1;

  @Option(names = "--events", description = "How many the load sends.")
  private int events = 3_400_000;

  @Option(names = "--faults", description = "The least number of faults, about 7 s apart.")
  private int leastFaults = 34;

  @Option(
      names = "--without-exactly-once",
      description = "Runs a build on which the check must fail.")
  private boolean weakened;

  @Override
  public Integer call() throws Exception {
    ExecutorService sender = Executors.newSingleThreadExecutor();
    try (var scratch = new Scratch();
        var database = new Postgres(scratch)) {
      var brokers = new Brokers(scratch);
      var operator = new Operator(scratch, brokers.bootstrap());
      List<Faults.Instance> instances = start(scratch, operator);
      var ledger =
          new Service(
              scratch,
              "ledger",
              () ->
                  database.authorize(
                      operator.command(
                          List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"),
                          "connect",
                          "ledger",
                          "--jdbc",
                          database.url)));
      ledger.start();
      try (var load = new Load(brokers.bootstrap(), new Topics("faults"), seed, events)) {
        var faults =
            new Faults(new Random(seed), scratch, brokers, instances, ledger, operator, load);
        Future<?> sending = sender.submit(() -> load.send(STEP.multipliedBy(leastFaults)));
        // A load that cannot be sent at all is given up in the end.
        for (int step = 0;
            (faults.count() < leastFaults || !sending.isDone()) && step < 4 * leastFaults;
            step++) {
          long next = System.nanoTime() + STEP.toNanos();
          faults.next();
          TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
        }
        faults.mendAll();
        sending.get(2, TimeUnit.MINUTES);
        return report(faults, load.acknowledged(), check(scratch, operator, load, database));
      }
    } finally {
      sender.shutdownNow();
    }
  }

  /** One more than are started. */
  private List<Faults.Instance> start(Scratch scratch, Operator operator) throws Exception {
    Path catalog = operator.catalog(rule -> false);
    Path standby =
        Files.writeString(
            catalog.resolveSibling("client.properties"), "num.standby.replicas=" + seed % 2);
    WeakenedBuild build = weakened ? new WeakenedBuild(scratch) : null;
    List<String> jvm = List.of("-Xmx768m", "-Djava.io.tmpdir=" + scratch.folder("tmp"));
    var instances = new ArrayList<Faults.Instance>();
    var starting = new ArrayList<Child>();
    for (int number = 0; number <= INSTANCES; number++) {
      Path data = scratch.folder("data");
      ProcessBuilder run =
          operator.command(
              jvm,
              "run",
              "--catalog",
              catalog,
              "--data",
              data,
              "--partitions",
              6,
              "--threads",
              1,
              "--http-port",
              0,
              "--command-config",
              standby);
      var service =
          new Service(
              scratch, "instance-" + number, () -> build == null ? run : build.instead(run, jvm));
      instances.add(new Faults.Instance(service, data));
      if (number < INSTANCES) {
        starting.add(service.start());
      }
    }
    for (Child instance : starting) {
      instance.awaitReady();
    }
    return instances;
  }

  private static Checker check(Scratch scratch, Operator operator, Load load, Postgres database)
      throws Exception {
    System.err.println("Deploying the whole catalog, and checking...");
    Path catalog = operator.catalog(rule -> true);
    operator.run("deploy", "--yes", "--no-forecast", "--wait", catalog);
    Thread.sleep(LAST_TIMER.toMillis());
    operator.run("deploy", "--yes", "--no-forecast", "--wait", operator.catalog(rule -> true));
    Path export = scratch.folder("export").resolve("events.jsonl");
    operator.run("export", "events", "--to", export);
    Child replay =
        scratch.start(
            "replay",
            Jvm.launcher(
                List.of("-Xmx2g"),
                List.of(
                    "replay",
                    "--catalog",
                    catalog.toString(),
                    "--format",
                    "jsonl",
                    export.toString())));
    var checker = new Checker();
    checker.checkEvents(load.acknowledged(), export);
    Path committed =
        operator.run("tail", "unlocks", "--from-beginning", "--exit", "--format", "jsonl");
    if (replay.awaitExit() % 3 != 0) {
      throw replay.failure("failed");
    }
    checker.checkUnlocks(committed, replay.output());
    checker.checkLedger(database);
    return checker;
  }

  private int report(Faults faults, BitSet acknowledged, Checker checker) {
    System.out.printf(
        Locale.ROOT,
        "Seed %d: %,d events acknowledged, %,d unlocks of %d achievements, %d faults %s, %d processes that ended by themselves%n",
        seed,
        acknowledged.cardinality(),
        checker.unlocks(),
        checker.achievements(),
        faults.count(),
        faults.done().toString().toLowerCase(Locale.ROOT),
        faults.revived());
    checker
        .faults()
        .forEach((fault, count) -> System.out.printf(Locale.ROOT, "%,10d %s%n", count, fault));
    boolean holds = checker.faults().values().stream().allMatch(count -> count == 0);
    System.out.println(holds ? "All holds." : "FAILED.");
    return holds ? 0 : 1;
  }
}
