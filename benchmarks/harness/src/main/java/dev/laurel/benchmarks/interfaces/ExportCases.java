package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static dev.laurel.benchmarks.interfaces.Checks.same;

import dev.laurel.benchmarks.interfaces.Shell.Printed;
import dev.laurel.benchmarks.rig.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The formats that Laurel writes, and the other targets of {@code export}. */
final class ExportCases {
  private static final int ADDED = 100;

  private final Game game;
  private final Scratch scratch;
  private final Map<Integer, Path> folders = new HashMap<>();

  ExportCases(Game game, Scratch scratch) {
    this.game = game;
    this.scratch = scratch;
  }

  List<Case> all() {
    var cases = new ArrayList<Case>();
    Stream.of("jsonl", "jsonl.gz", "csv", "csv.gz", "avro", "parquet")
        .forEach(ending -> cases.add(onLog("writing `." + ending + "`", writing(ending))));
    cases.addAll(
        List.of(
            onLog("`export events` to a folder", (size, watch) -> adding(newFolder(), watch)),
            onLog("`export events` to a topic", (size, watch) -> adding(newTopic(), watch)),
            new Case(
                "`export events`, 100 more",
                Game.SIZES.sameJob(),
                "consuming the commands",
                this::continuing),
            new Case("`export unlocks`", Game.SIZES, "consuming the unlocks", this::unlocks),
            onLog("`export progress`", this::progress)));
    return cases;
  }

  private Case.Script writing(String ending) {
    return (size, watch) -> same(game.admitted(), Parsing.rows(export("events", ending, watch)));
  }

  private void adding(String target, Watch watch) throws Exception {
    Printed printed = watch.laurel(() -> game.run("export events --to", target));
    has(printed.err(), " %,d new events", game.admitted());
  }

  private void continuing(int size, Watch watch) throws Exception {
    game.at(size);
    if (folders.putIfAbsent(size, scratch.folder("continued")) == null) {
      game.run("export events --to", folders.get(size) + "/");
    }
    game.visit(ADDED);
    Printed printed = watch.laurel(() -> game.run("export events --to", folders.get(size) + "/"));
    has(printed.err(), " %d new events", ADDED);
    watch.floor(() -> game.kafka().consume(game.topics.commands()));
  }

  private void unlocks(int size, Watch watch) throws Exception {
    same(game.at(size).unlocks(), Parsing.rows(export("unlocks", "parquet", watch)));
    watch.floor(() -> game.kafka().consume(game.topics.unlocks()));
  }

  private void progress(int size, Watch watch) throws Exception {
    try (Stream<String> rows = Files.lines(export("progress", "jsonl", watch))) {
      same(game.at(size).entered(), rows.filter(row -> row.contains("\"champion\"")).count());
    }
  }

  private Path export(String kind, String ending, Watch watch) throws Exception {
    Path file = scratch.folder("export").resolve(kind + "." + ending);
    watch.laurel(() -> game.run("export " + kind + " --to", file));
    return file;
  }

  private String newFolder() throws IOException {
    return scratch.folder("export") + "/";
  }

  private static String newTopic() {
    return "topic:clean-" + UUID.randomUUID();
  }

  private Case onLog(String name, Case.Script script) {
    return new Case(
        name,
        Game.SIZES,
        "consuming the log",
        (size, watch) -> {
          game.at(size);
          script.play(size, watch);
          watch.floor(() -> game.kafka().consume(game.topics.events()));
        });
  }
}
