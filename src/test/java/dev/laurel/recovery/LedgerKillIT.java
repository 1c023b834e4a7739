package dev.laurel.recovery;

import static dev.laurel.connectors.Postgres.rows;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.connectors.Postgres;
import dev.laurel.connectors.Wallets;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class LedgerKillIT {
  private static final int PLAYERS = 500;
  private static final int BURST = 400;
  private static final int BUSY_UNLOCKS = 400;

  private final Random random = new Random(1);
  private final List<String> events = new ArrayList<>();
  @TempDir private Path folder;
  @AutoClose private final LiveGame game = new LiveGame();
  private String database;
  private Path catalog;
  private LaurelProcess pipeline;
  private LaurelProcess ledger;
  private LaurelProcess wallets;

  @Test
  void balancesAreThoseOfReplayAfterConsumersPipelineAndDatabaseAreEachKilled() throws Exception {
    catalog =
        Files.writeString(
            folder.resolve("game.yaml"),
            game.yaml(
                "keeper: {event: fed, tiers: [2, 10, 30], reward: {coins: 100, gems: 1}}",
                "feast: {event: fed, sum: amount, target: 20, repeat: always, reward: {coins: 7}}"));
    try (var postgres = new Postgres();
        AutoCloseable processes = this::killAll) {
      database = postgres.newDatabase("");
      rows(database, Wallets.TABLE);
      startPipeline();
      pipeline.awaitOutput("ready");
      startConsumers();

      keepBusy();
      postgres.kill();
      burst();
      postgres.start();

      keepBusy();
      pipeline.close();
      startPipeline();
      pipeline.awaitOutput("ready");

      keepBusy();
      ledger.close();
      wallets.close();
      burst();
      startConsumers();

      keepBusy();
      List<String> unlocks = replay();
      patiently().until(() -> paid() >= unlocks.size());
      assertThat(rows(database, "SELECT player, name, amount FROM laurel.balances"))
          .containsExactlyInAnyOrderElementsOf(balances(unlocks, "coins", "gems"));
      assertThat(rows(database, "SELECT player, 'coins', coins FROM wallets"))
          .containsExactlyInAnyOrderElementsOf(balances(unlocks, "coins"));
      assertThat(ledger.err()).doesNotContain("parked");
    }
  }

  /** Sends until both consumers have paid plenty, and leaves them more to do. */
  private void keepBusy() {
    long before = paid();
    patiently()
        .until(
            () -> {
              long paid = paid();
              // About one event in five unlocks something.
              if (events.size() / 5 - paid < 3 * BUSY_UNLOCKS) {
                burst();
              }
              return paid > before + BUSY_UNLOCKS;
            });
    burst();
  }

  private void burst() {
    for (int i = 0; i < BURST; i++) {
      String player = "p" + random.nextInt(PLAYERS);
      events.add(LiveGame.fed(player, events.size()));
      game.send(player, events.get(events.size() - 1));
    }
    game.flush();
  }

  /** By the slower of the two. */
  private long paid() {
    try {
      String both =
          "least((SELECT count(*) FROM laurel.unlocks), (SELECT count(*) FROM laurel_paid))";
      return Long.parseLong(rows(database, "SELECT " + both).get(0));
    } catch (SQLException noTablesYet) {
      assertThat(noTablesYet.getSQLState()).isEqualTo("42P01");
      return 0;
    }
  }

  private List<String> replay() throws IOException {
    Path log = Files.write(folder.resolve("events.jsonl"), events);
    return Cli.run("replay", "--order=file", "--catalog", catalog, "--format", "jsonl", log)
        .lines();
  }

  private static List<String> balances(List<String> unlocks, String... names) throws IOException {
    var json = new ObjectMapper();
    Map<String, Long> sums = new HashMap<>();
    for (String line : unlocks) {
      JsonNode unlock = json.readTree(line);
      for (String name : names) {
        if (unlock.get("reward").has(name)) {
          String key = unlock.get("player").asText() + "|" + name;
          sums.merge(key, unlock.get("reward").get(name).asLong(), Long::sum);
        }
      }
    }
    assertThat(sums).hasSizeGreaterThan(PLAYERS / 2);
    return sums.entrySet().stream().map(sum -> sum.getKey() + "|" + sum.getValue()).toList();
  }

  private void startPipeline() throws IOException {
    pipeline =
        LaurelProcess.start(
            "run",
            "--catalog=" + catalog,
            "--data=" + folder.resolve("data"),
            "--partitions=3",
            "--http-port=0",
            "--bootstrap-server=" + TestBroker.bootstrapServers());
  }

  private void startConsumers() throws IOException {
    String broker = TestBroker.bootstrapServers();
    Path quickTakeover =
        Files.writeString(
            folder.resolve("kafka.properties"),
            "session.timeout.ms=2000\ntransaction.timeout.ms=3000");
    ledger =
        LaurelProcess.start(
            "connect",
            "ledger",
            "--jdbc=" + database + "&password=" + Postgres.PASSWORD,
            "--game=" + game.topics.game(),
            "--command-config=" + quickTakeover,
            "--bootstrap-server=" + broker);
    wallets = LaurelProcess.startMain(Wallets.class, broker, game.topics.game(), database);
  }

  private void killAll() throws IOException {
    for (LaurelProcess process : new LaurelProcess[] {pipeline, ledger, wallets}) {
      if (process != null) {
        process.close();
      }
    }
  }
}
