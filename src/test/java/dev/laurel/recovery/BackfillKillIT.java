package dev.laurel.recovery;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.CommandLog;
import dev.laurel.offline.snapshot.Snapshot;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.task.TaskProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One backfill on a real broker, with its instance killed in the middle of it. */
class BackfillKillIT {
  private static final int PARTITIONS = 3;
  private static final int EVENTS = 450_000;
  private static final int PLAYERS = 3_000;
  private static final String FEAST =
      "feast: {event: fed, sum: amount, repeat: always, target: %d}";
  private static final String GOURMET =
      "gourmet: {event: fed, distinct: amount, within: 1h, tiers: [3, 7]}";
  private static final String RACE = "race: {event: fed, where: amount == 6, first: 1}";

  private final LiveGame game = new LiveGame();
  private final List<String> kept = new ArrayList<>();
  @TempDir private Path folder;

  @AfterEach
  void stop() {
    game.close();
  }

  @Test
  void killLosesAndDoublesNothingAndTheErasedStayAway() throws Exception {
    Catalog before = game.catalog(FEAST.formatted(300));
    Catalog after =
        game.catalog(FEAST.formatted(100), GOURMET, RACE).after(before, Refolds.CHANGED);
    Path file = Files.writeString(folder.resolve("game.yaml"), before.files().get(0).text());
    var foreseen = new ArrayList<String>();
    try (var run = start(file);
        var log = new CommandLog(TestBroker.clientSettings(), game.topics)) {
      playHistory();
      log.append(log.read().nextAmend(List.of(Amendment.erase("gone")), Author.UNKNOWN, false));
      patiently().until(() -> haveAll(task -> task.command() == 1));
      try (var snapshot =
          new Snapshot(TestBroker.clientSettings(), game.topics, Map.of(), folder, done -> {})) {
        snapshot.rehearse(after, unlock -> foreseen.add(unlock.id()), was -> {}, is -> {});
      }
      log.append(log.read().nextDeploy(after, Author.UNKNOWN, false));
      patiently()
          .pollInterval(Duration.ofMillis(5))
          .until(() -> progress().anyMatch(task -> task.backfills() == 1 && task.refoldedTo() > 0));
      run.kill();
    }
    assertThat(progress()).anyMatch(task -> task.backfills() == 1);

    try (var run = start(Files.writeString(file, after.files().get(0).text()))) {
      patiently().until(() -> haveAll(task -> task.command() == 2 && task.backfills() == 0));
      patiently().until(() -> !published(one -> one.getAchievement().equals("race")).isEmpty());
    }
    List<String> replayed = replay(after);
    assertThat(published(one -> true)).hasSameSizeAs(new HashSet<>(published(one -> true)));
    assertThat(new HashSet<>(published(one -> !one.getPlayer().equals("gone"))))
        .isEqualTo(new HashSet<>(replayed));
    assertThat(new HashSet<>(published(one -> one.getSource() == Source.BACKFILL)))
        .isEqualTo(new HashSet<>(foreseen));
    assertThat(published(one -> one.getPlayer().equals("gone") && one.getSource() != Source.LIVE))
        .isEmpty();
  }

  /** The one who is erased would win the race, and the next is well ahead of the others. */
  private void playHistory() {
    IntStream.range(0, 200).forEach(number -> game.feed("gone", number));
    game.flush();
    feed("early", 6);
    patiently().until(() -> game.folded() > 200);
    var random = new Random(1);
    IntStream.range(7, EVENTS).forEach(number -> feed("p" + random.nextInt(PLAYERS), number));
    game.flush();
  }

  private void feed(String player, int number) {
    kept.add(LiveGame.fed(player, number));
    game.feed(player, number);
  }

  private List<String> replay(Catalog catalog) throws IOException {
    Path file = Files.writeString(folder.resolve("next.yaml"), catalog.files().get(0).text());
    Path log = Files.write(folder.resolve("events.jsonl"), kept);
    return Cli.run("replay", "--order=file", "--catalog", file, "--format", "csv", log)
        .lines()
        .stream()
        .skip(1)
        .map(line -> line.substring(0, line.indexOf(',')))
        .toList();
  }

  private List<String> published(Predicate<Unlock> which) {
    return game.awaitUnlocks(0).stream().filter(which).map(Unlock::getId).toList();
  }

  private boolean haveAll(Predicate<TaskProgress> reached) {
    return progress().filter(reached).count() == PARTITIONS;
  }

  private Stream<TaskProgress> progress() {
    return game.committed().values().stream().flatMap(offset -> TaskProgress.in(offset).stream());
  }

  private LaurelProcess start(Path catalog) throws IOException {
    return LaurelProcess.start(
            "run",
            "--catalog",
            catalog,
            "--data",
            folder.resolve("data"),
            "--http-port",
            0,
            "--partitions",
            PARTITIONS,
            "--bootstrap-server",
            TestBroker.bootstrapServers())
        .awaitOutput("ready");
  }
}
