package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static dev.laurel.benchmarks.interfaces.Checks.same;
import static dev.laurel.benchmarks.interfaces.Facts.BUSIEST;

import dev.laurel.benchmarks.interfaces.Shell.Printed;
import java.util.List;
import java.util.concurrent.Callable;

/** The commands that read or refold a running game. */
record GameCases(Game game) {
  /** Earned by everyone who has added to the shared goal. */
  static final String BOSS_BEATER = "  beater: {event: boss_beaten}\n";

  private interface Check {
    void require(Facts facts, Printed printed) throws Exception;
  }

  List<Case> all() {
    List<Integer> counts = Game.SIZES.counts();
    double added = (double) (counts.get(2) - counts.get(1)) / (counts.get(1) - counts.get(0));
    Check inForce = (facts, printed) -> has(printed.err(), "in force everywhere");
    return List.of(
        new Case("`run`", new Sizes("events", counts, added), "consuming the log", this::fold),
        tail("jsonl", 0),
        tail("csv", 1),
        tail("table", 1),
        asking(
            "progress",
            "progress " + BUSIEST,
            "/v1/players/" + BUSIEST + "/achievements?scopes=10&limit=1000",
            (facts, printed) -> has(printed.err(), "%,d point", facts.points())),
        asking(
            "standings",
            "standings champion",
            "/v1/achievements/champion/standings",
            (facts, printed) -> has(printed.out(), "\"progress\":%d", facts.best())),
        asking(
            "rarity",
            "rarity",
            "/v1/rarity?limit=1000",
            (facts, printed) -> has(printed.out(), "\"achievement\":\"honoured\"")),
        new Case(
            "`status`",
            Game.SIZES.sameJob(),
            "consuming the commands",
            (size, watch) -> {
              game.at(size);
              has(watch.laurel(() -> game.run("status")).out(), "%s", game.topics.game());
              watch.floor(() -> game.kafka().consume(game.topics.commands()));
            }),
        onLog(
            "explain",
            () -> game.run("explain --player " + BUSIEST),
            (facts, printed) -> has(printed.out(), "monster-slain-0")),
        onLog(
            "plan",
            () -> game.run("plan --format jsonl", game.catalogFile(BOSS_BEATER)),
            (facts, printed) -> has(printed.out(), "\"players\":%d,", facts.bossBeaters())),
        onLog(
            "deploy --wait",
            () ->
                game.run(
                    "deploy --yes --wait --no-forecast", game.catalogFile(game.nextAchievement())),
            inForce),
        onLog(
            "rebuild --wait",
            () -> game.run("rebuild --wait"),
            (facts, printed) -> {
              inForce.require(facts, printed);
              same(facts.unlocks(), game.kafka().consume(game.topics.unlocks()));
            }));
  }

  private void fold(int size, Watch watch) throws Exception {
    watch.onlyOnce();
    game.url();
    watch.laurel(
        () -> {
          game.grow(size);
          return game;
        });
    game.at(size);
    watch.floor(() -> game.kafka().consume(game.topics.events()));
  }

  private Case tail(String format, int headings) {
    return new Case(
        "`tail --format " + format + "`",
        Game.SIZES,
        "consuming the notices",
        (size, watch) -> {
          game.at(size);
          String command = "tail notices --from-beginning --exit --format " + format;
          long lines = watch.laurel(() -> game.run(command)).lines();
          watch.floor(() -> same(game.kafka().consume(game.topics.notices()) + headings, lines));
        });
  }

  private Case asking(String name, String command, String path, Check check) {
    return new Case(
        "`" + name + "`",
        Game.SIZES.sameJob(),
        "its request",
        (size, watch) -> {
          Facts facts = game.at(size);
          String words = command + " --format jsonl --url " + game.url();
          check.require(facts, watch.laurel(() -> game.shell().run(words)));
          watch.floor(() -> Request.get(path).to(game.url()));
        });
  }

  private Case onLog(String name, Callable<Printed> command, Check check) {
    return new Case(
        "`" + name + "`",
        Game.SIZES,
        "consuming the log",
        (size, watch) -> {
          check.require(game.at(size), watch.laurel(command));
          watch.floor(() -> game.kafka().consume(game.topics.events()));
        });
  }
}
