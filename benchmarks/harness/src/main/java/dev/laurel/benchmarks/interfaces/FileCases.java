package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static dev.laurel.benchmarks.interfaces.Checks.same;

import dev.laurel.benchmarks.Agreement;
import dev.laurel.benchmarks.interfaces.Logs.Log;
import dev.laurel.benchmarks.interfaces.Shell.Printed;
import dev.laurel.benchmarks.workload.Earned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The formats that Laurel reads, and the commands that fold files. */
record FileCases(Logs logs, Shell shell) {
  static final Sizes SIZES = Sizes.of("events", 1_000, 30_000);
  // The workload's first rules are one for each type, so a format's time is mostly its reading.
  private static final int FEW_RULES = 12;

  private interface Command {
    Printed run(Log log) throws Exception;
  }

  private interface Check {
    void require(Log log, Printed printed) throws Exception;
  }

  List<Case> all() {
    Check unlocks = (log, printed) -> Agreement.require("It", log.unlocks(), printed.unlocks());
    var cases = new ArrayList<Case>();
    Stream.of("jsonl", "jsonl.gz", "json", "csv", "tsv", "avro", "parquet")
        .forEach(ending -> cases.add(reading(ending)));
    cases.addAll(
        List.of(
            onLog("replay", log -> replay(log), unlocks),
            onLog("replay --order time", log -> replayIn("time", log), FileCases::admitted),
            onLog("replay --progress", log -> replay(log, "--progress"), FileCases::progressed),
            onLog(
                "replay --report",
                log -> replay(log, "--report", beside(log, "report.html")),
                (log, printed) -> {
                  unlocks.require(log, printed);
                  has(Files.readString(beside(log, "report.html")), "boss-beaten-11");
                }),
            onLog(
                "replay --diff",
                log -> replay(log, "--diff", fewRules(log)),
                (log, printed) ->
                    has(printed.out(), "\"unlocks\":%d,", log.unlocks().size() - few(log).size())),
            onLog(
                "explain FILE",
                log ->
                    shell.run(
                        "explain --player player-0 --catalog",
                        log.files().catalog(),
                        log.files().events()),
                (log, printed) -> has(printed.out(), "monster-slain-0")),
            onLog(
                "init --from",
                log ->
                    shell.run(
                        "init --from", log.files().events(), beside(log, "g" + System.nanoTime())),
                (log, printed) ->
                    has(printed.err(), "%,d events of 12", log.workload().events()))));
    return cases;
  }

  private Case reading(String ending) {
    return new Case(
        "reading `." + ending + "`",
        SIZES,
        "parsing it",
        (size, watch) -> {
          Log log = logs.of(size);
          Path file = log.as(ending);
          Path catalog = fewRules(log);
          Printed printed =
              watch.laurel(
                  () -> shell.run("replay --order file --format jsonl --catalog", catalog, file));
          admitted(log, printed);
          Agreement.require("It", few(log), printed.unlocks());
          watch.floor(() -> same(size, Parsing.rows(file)));
        });
  }

  private Case onLog(String name, Command command, Check check) {
    return new Case(
        "`" + name + "`",
        SIZES,
        "parsing the file",
        (size, watch) -> {
          Log log = logs.of(size);
          check.require(log, watch.laurel(() -> command.run(log)));
          watch.floor(() -> same(size, Parsing.rows(log.files().events())));
        });
  }

  private Printed replay(Log log, Object... options) throws IOException {
    return replayIn("file", log, options);
  }

  private Printed replayIn(String order, Log log, Object... options) throws IOException {
    Stream<Object> inputs = Stream.of("--catalog", log.files().catalog(), log.files().events());
    return shell.run(
        "replay --format jsonl --order " + order,
        Stream.concat(Stream.of(options), inputs).toArray());
  }

  private static void admitted(Log log, Printed printed) {
    has(printed.err(), ": %,d admitted", log.distinct());
  }

  private static void progressed(Log log, Printed printed) throws IOException {
    try (Stream<String> rows = Files.lines(printed.file())) {
      same(
          log.unlocks().stream().filter(unlock -> unlock.tier() == 1).count(),
          rows.filter(row -> !row.contains("\"tiers\":0")).count());
    }
  }

  private static Path fewRules(Log log) throws IOException {
    List<String> lines = Files.readAllLines(log.files().catalog());
    return Files.write(
        beside(log, "few.yaml"), lines.subList(0, lines.indexOf("achievements:") + 1 + FEW_RULES));
  }

  private static List<Earned> few(Log log) {
    return log.unlocks().stream()
        .filter(unlock -> Integer.parseInt(unlock.achievement().replaceAll("\\D", "")) < FEW_RULES)
        .toList();
  }

  private static Path beside(Log log, String name) {
    return log.files().events().resolveSibling(name);
  }
}
