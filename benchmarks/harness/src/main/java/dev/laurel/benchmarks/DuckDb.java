package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Counters;
import dev.laurel.benchmarks.workload.EventType;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "duckdb",
    description = "Times ./laurel replay of twenty counts and sums against the same in DuckDB.")
final class DuckDb implements Callable<Integer> {
  private interface Timed {
    ReplayRun run() throws IOException, InterruptedException;
  }

  @Mixin private final WorkloadOptions size = new WorkloadOptions();
  @Mixin private final Figures figures = new Figures();

  @Option(names = "--runs", paramLabel = "N", description = "The median of so many. Default: 3.")
  private int runs = 3;

  @Option(names = "--jvm", paramLabel = "OPTION", description = "For Laurel's JVM.")
  private List<String> jvm = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    Workload workload = size.of(Workload.Kind.MAIN);
    var counters = new Counters(workload);
    figures.add("events", "Events", workload.events());
    try (var scratch = new Scratch()) {
      System.err.printf("Writing %,d events...%n", workload.events());
      WorkloadFiles jsonl = WorkloadFiles.write(workload, scratch.folder("files"));
      Files.writeString(jsonl.catalog(), counters.catalog());
      var parquet =
          new WorkloadFiles(jsonl.catalog(), jsonl.events().resolveSibling("events.parquet"));
      String fromJson =
          "read_ndjson(%s, columns = {%s})".formatted(quoted(jsonl.events()), columns());
      DuckDbPeer.run("COPY (FROM %s) TO %s".formatted(fromJson, quoted(parquet.events())));

      compare("jsonl", jsonl, counters.query(fromJson), workload.events(), scratch);
      compare(
          "parquet", parquet, counters.query(quoted(parquet.events())), workload.events(), scratch);
    }
    figures.print();
    return 0;
  }

  private void compare(
      String format, WorkloadFiles files, String query, int events, Scratch scratch)
      throws IOException, InterruptedException {
    System.err.println("Timing " + format + "...");
    ReplayRun peer = median(() -> peer(query, scratch));
    ReplayRun byTime = median(() -> ReplayRun.of(files, List.of(), jvm, scratch));
    ReplayRun asFiled = median(() -> ReplayRun.of(files, jvm, scratch));
    if (peer.unlocks().isEmpty()) {
      throw new BenchmarkException("Nothing was unlocked. Give more --events or fewer --players.");
    }
    Agreement.require("replay", peer.unlocks(), byTime.unlocks());
    // In the file's order a late event may be the one that completes a tier.
    Agreement.require(
        "replay --order file",
        Counters.withoutEvents(peer.unlocks()),
        Counters.withoutEvents(asFiled.unlocks()));

    figures.add(format + ".unlocks", format + ": unlocks, the same for all", peer.unlocks().size());
    figures.add(format + ".duckdb", "  DuckDB, events a second", events / peer.seconds());
    figures.add(format + ".replay", "  replay", events / byTime.seconds());
    figures.add(format + ".replayInFileOrder", "  replay --order file", events / asFiled.seconds());
    figures.add("ratios." + format, "  replay to DuckDB", peer.seconds() / byTime.seconds());
    figures.add(
        "ratios." + format + "InFileOrder",
        "  replay --order file to DuckDB",
        peer.seconds() / asFiled.seconds());
  }

  private ReplayRun median(Timed contender) throws IOException, InterruptedException {
    var all = new ArrayList<ReplayRun>();
    do {
      all.add(contender.run());
    } while (all.size() < runs);
    all.sort(Comparator.comparingDouble(ReplayRun::seconds));
    return all.get(all.size() / 2);
  }

  /** In a process of its own, timed with its start-up, as a replay is. */
  private static ReplayRun peer(String query, Scratch scratch)
      throws IOException, InterruptedException {
    Path folder = scratch.folder("peer");
    Path unlocks = folder.resolve("unlocks.jsonl");
    Path sql =
        Files.writeString(
            folder.resolve("query.sql"),
            "SET temp_directory = %s; COPY (%s) TO %s"
                .formatted(quoted(folder.resolve("spill")), query, quoted(unlocks)));
    long start = System.nanoTime();
    scratch
        .start("duckdb", Jvm.of(List.of(), DuckDbPeer.class, List.of(sql.toString())))
        .awaitSuccess();
    return new ReplayRun((System.nanoTime() - start) / 1e9, ReplayRun.unlocksIn(unlocks));
  }

  /** Naming the columns spares DuckDB a search for them. */
  private static String columns() {
    var columns =
        new LinkedHashSet<>(
            List.of("id: 'TEXT'", "player: 'TEXT'", "type: 'TEXT'", "time: 'TIMESTAMP'"));
    for (EventType type : EventType.ALL) {
      Stream.of(type.kind(), type.group(), type.subject())
          .forEach(choice -> columns.add(choice.name() + ": 'TEXT'"));
      columns.add(type.amount() + ": 'INTEGER'");
    }
    return String.join(", ", columns);
  }

  private static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }
}
