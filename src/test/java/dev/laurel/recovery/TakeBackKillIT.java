package dev.laurel.recovery;

import static dev.laurel.connectors.Postgres.rows;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.connectors.Postgres;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class TakeBackKillIT {
  private static final int CHEATERS = 40;
  private static final int EVENTS = 5;
  private static final int TAKEN_BACK = CHEATERS * EVENTS;
  private static final String BALANCES = "SELECT player, amount FROM laurel.balances";

  @TempDir private Path folder;
  @AutoClose private final LiveGame game = new LiveGame();
  @AutoClose private LaurelProcess pipeline;
  @AutoClose private LaurelProcess ledger;

  @Test
  void banTakesEachRewardBackOnceAndUnbanPaysItAgainThoughPipelineAndLedgerAreKilled()
      throws Exception {
    List<String> cheaters = IntStream.range(0, CHEATERS).mapToObj(i -> "cheater" + i).toList();
    Path file =
        Files.writeString(folder.resolve("wave.csv"), "player\n" + String.join("\n", cheaters));
    try (var postgres = new Postgres()) {
      String database = postgres.newDatabase("");
      startPipeline();
      ledger = LaurelProcess.start(ledger(database));
      for (int event = 0; event < EVENTS; event++) {
        for (String player : cheaters) {
          game.feed(player, event);
        }
      }
      game.feed("ann", 0);
      patiently()
          .ignoreExceptionsInstanceOf(SQLException.class)
          .until(() -> rows(database, BALANCES).size() == CHEATERS + 1);

      laurel("ban", "--file=" + file, "--take-back", "--reason=aimbot", "--yes");
      pipeline.close();
      startPipeline();
      patiently()
          .until(() -> rows(database, BALANCES).stream().anyMatch(row -> row.endsWith("|0")));
      ledger.close();
      laurel("unban", "cheater0", "--reason=appeal", "--yes", "--wait");
      ledger = LaurelProcess.start(ledger(database));

      List<String> balances =
          Stream.concat(
                  Stream.of("ann|7", "cheater0|35"),
                  cheaters.stream().skip(1).map(one -> one + "|0"))
              .toList();
      patiently()
          .untilAsserted(
              () ->
                  assertThat(rows(database, BALANCES))
                      .containsExactlyInAnyOrderElementsOf(balances));
      ledger.close();
      String another = postgres.newDatabase("");
      assertThat(Cli.run(ledger(another, "--exit")).exitCode()).isZero();
      assertThat(rows(another, BALANCES)).containsExactlyInAnyOrderElementsOf(balances);
    }
    assertThat(laurel("tail", "reversals", "--from-beginning", "--exit", "--format=jsonl").lines())
        .hasSize(TAKEN_BACK)
        .doesNotHaveDuplicates();
    assertThat(laurel("export", "unlocks", "--take-backs", "--to=-").lines())
        .hasSize(TAKEN_BACK + EVENTS + 1)
        .filteredOn(row -> row.contains("\"taken_back\":\"2"))
        .hasSize(TAKEN_BACK);
  }

  private void startPipeline() throws IOException {
    String rule = "feast: {event: fed, repeat: always, reward: {coins: 7}}";
    pipeline =
        LaurelProcess.start(
            "run",
            "--catalog=" + Files.writeString(folder.resolve("game.yaml"), game.yaml(rule)),
            "--data=" + folder.resolve("data"),
            "--partitions=2",
            "--http-port=0",
            "--bootstrap-server=" + TestBroker.bootstrapServers());
    pipeline.awaitOutput("ready");
  }

  private Object[] ledger(String database, String... more) throws IOException {
    Path quickTakeover =
        Files.writeString(
            folder.resolve("kafka.properties"),
            "session.timeout.ms=2000\ntransaction.timeout.ms=3000");
    String jdbc = "--jdbc=" + database + "&password=" + Postgres.PASSWORD;
    return onGame(
        Stream.concat(
            Stream.of("connect", "ledger", jdbc, "--command-config=" + quickTakeover),
            Stream.of(more)));
  }

  private Cli laurel(String... command) {
    Cli done = Cli.run(onGame(Stream.of(command)));
    assertThat(done.exitCode()).as(done.err()).isZero();
    return done;
  }

  private Object[] onGame(Stream<String> command) {
    return Stream.concat(
            command,
            Stream.of(
                "--game=" + game.topics.game(),
                "--bootstrap-server=" + TestBroker.bootstrapServers()))
        .toArray();
  }
}
