package dev.laurel.recovery;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.task.TaskProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A merge across partitions and a ban, with the instance at work killed at each of their stages.
 */
class CorrectionKillIT {
  private static final int PARTITIONS = 2;
  private static final String MAIN = "ann";
  private static final String GUEST = playersIn(1 - partitionOf(MAIN), "guest", 1).get(0);
  private static final String HONEST = playersIn(partitionOf(GUEST), "honest", 1).get(0);
  private static final List<String> CHEATERS = playersIn(partitionOf(MAIN), "cheater", 20);
  // A long history makes the handover take many commits, and slow events do so for the refold.
  private static final int OF_GUEST = 55_000;
  private static final int OF_MAIN = 25_000;
  private static final int SLOW_EVERY = 1_100;
  private static final int MERGE = 1;
  private static final int BAN = 2;

  private final LiveGame game = new LiveGame();
  @TempDir private Path folder;
  private TwoInstances instances;

  @AfterEach
  void stop() throws IOException {
    try (game) {
      instances.close();
    }
  }

  @Test
  void mergeAndBanPayAndTakeBackOnceThoughKilledAtEachStage() throws Exception {
    startAndPlay();
    List<Unlock> before = game.awaitUnlocks(0);

    keepTheGuestsTaskBusy();
    killOnceStored(GUEST, "merge", GUEST, "--into=" + MAIN);
    String handingOver = killWhile(GUEST, task -> isRefolding(task, MERGE));
    // The other instance has to take over, from the changelog.
    patiently().until(() -> !instances.ownerOf(eventsOf(GUEST)).equals(handingOver));
    patiently().until(() -> progressOf(GUEST).backfills() == 0);
    instances.start(handingOver);
    instances.start(killWhile(MAIN, task -> isRefolding(task, MERGE)));

    // Its take-backs wait for the merge's refold.
    Path wave =
        Files.writeString(folder.resolve("wave.csv"), "player\n" + String.join("\n", CHEATERS));
    killOnceStored(MAIN, "ban", "--file=" + wave, "--take-back");
    String banning = killWhile(MAIN, task -> isRefolding(task, BAN));
    try (var reversals = new LogReader(TestBroker.clientSettings(), game.topics.reversals())) {
      reversals.readVisible(record -> fail("A take-back came before the last kill."));
    }
    instances.start(banning);
    patiently().until(() -> progressOf(MAIN).backfills() == 0);

    game.feed(CHEATERS.get(0), 2);
    game.flush();
    game.feed(GUEST, OF_GUEST + OF_MAIN);
    List<Unlock> published = game.awaitUnlocks(before.size() + 3);

    assertThat(published.stream().map(Unlock::getId)).doesNotHaveDuplicates();
    assertThat(published.stream().filter(one -> !before.contains(one)).map(OldGame::label))
        .containsExactlyInAnyOrder("ann feast #8", "ann keeper tier 2", "ann keeper tier 3");
    var serde = new ReversalSerde();
    assertThat(game.read(game.topics.reversals()))
        .map(record -> serde.decode(record.value()))
        .map(Reversal::getUnlock)
        .hasSize(CHEATERS.size())
        .containsExactlyInAnyOrderElementsOf(
            before.stream().filter(one -> CHEATERS.contains(one.getPlayer())).toList());
    assertThat(
            laurel("export", "progress", "--to=-", "--format=csv", "--plugins=" + OldGame.PLUGINS)
                .lines())
        .map(row -> row.split(",", -1))
        .filteredOn(cells -> cells[2].equals("total"))
        .map(cells -> cells[0] + " " + cells[5])
        .containsExactly("ann 80001", HONEST + " 2");
  }

  private void startAndPlay() throws IOException {
    String catalog =
        game.yaml(
            "keeper: {event: fed, tiers: [1, 80000, 80001]}",
            "feast: {event: fed, target: 10000, repeat: always}",
            "total: {event: fed, target: 1000000, custom: {name: tally, args: {pause: 'amount > 9 ? amount : 0'}}}");
    instances =
        new TwoInstances(
            game,
            folder,
            Map.of("JAVA_TOOL_OPTIONS", "-Dtally.signal=" + folder.resolve("signal")),
            "--catalog=" + Files.writeString(folder.resolve("game.yaml"), catalog),
            "--plugins=" + OldGame.PLUGINS,
            "--partitions=" + PARTITIONS);
    instances.startBoth();
    for (int number = 0; number < OF_GUEST + OF_MAIN; number++) {
      String player = number < OF_MAIN ? MAIN : GUEST;
      boolean slow = number < OF_MAIN && number % SLOW_EVERY == 0;
      game.send(player, slow ? slowEvent(player, number, 200) : LiveGame.fed(player, number));
    }
    Stream.concat(CHEATERS.stream(), Stream.of(HONEST)).forEach(player -> game.feed(player, 1));
    game.awaitUnlocks(2 + 5 + 2 + CHEATERS.size() + 1);
    patiently().until(() -> game.folded() > OF_GUEST + OF_MAIN + CHEATERS.size());
  }

  /** So that the next command is stored, and the instance killed, before the task meets it. */
  private void keepTheGuestsTaskBusy() throws IOException {
    Path signal = folder.resolve("signal");
    Files.delete(signal);
    game.send(HONEST, slowEvent(HONEST, 2, 1_500));
    patiently().until(() -> Files.exists(signal));
  }

  private static String slowEvent(String player, int number, int millis) {
    return LiveGame.fed(player, number).replaceFirst("\\d}$", millis + "}");
  }

  /** Kills the instance that has this player as soon as the command is stored, and restarts it. */
  private void killOnceStored(String player, String... correction) throws IOException {
    String owner = instances.ownerOf(eventsOf(player));
    var command = new ArrayList<>(List.of(correction));
    command.addAll(List.of("--reason=ticket", "--yes", "--plugins=" + OldGame.PLUGINS));
    laurel(command.toArray(String[]::new));
    instances.kill(owner);
    instances.start(owner);
  }

  /** Kills the instance that has this player, once it has committed more work in this stage. */
  private String killWhile(String player, Predicate<TaskProgress> stage) throws IOException {
    TaskProgress found = progressOf(player);
    patiently()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> progressOf(player), task -> stage.test(task) && !task.equals(found));
    String owner = instances.ownerOf(eventsOf(player));
    instances.kill(owner);
    assertThat(progressOf(player)).as("as the kill left it").matches(stage);
    return owner;
  }

  private static boolean isRefolding(TaskProgress task, int command) {
    return task.command() == command && task.backfills() > 0 && task.refoldedTo() > 0;
  }

  private TaskProgress progressOf(String player) {
    return TaskProgress.in(game.committed().get(eventsOf(player))).orElseThrow();
  }

  private TopicPartition eventsOf(String player) {
    return new TopicPartition(game.topics.events(), partitionOf(player));
  }

  private static int partitionOf(String player) {
    return Topics.partition(player, PARTITIONS);
  }

  private static List<String> playersIn(int partition, String prefix, int count) {
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> prefix + number)
        .filter(player -> partitionOf(player) == partition)
        .limit(count)
        .toList();
  }

  private Cli laurel(String... command) {
    var onGame =
        Stream.of(
            "--game=" + game.topics.game(), "--bootstrap-server=" + TestBroker.bootstrapServers());
    Cli done = Cli.run(Stream.concat(Stream.of(command), onGame).toArray());
    assertThat(done.exitCode()).as(done.err()).isZero();
    return done;
  }
}
