package dev.laurel.cli.connect;

import static dev.laurel.connectors.Postgres.rows;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.connectors.Postgres;
import dev.laurel.connectors.UnlockTopic;
import dev.laurel.connectors.Wallets;
import dev.laurel.rewards.FailedAttempt;
import dev.laurel.rewards.On;
import dev.laurel.rewards.Parked;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.schemas.Reversals;
import dev.laurel.schemas.Unlock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ledger, and handlers that transact. */
@Tag("full")
class PostgresIT {
  private static final String BALANCES =
      "SELECT player, name, item, amount FROM laurel.balances ORDER BY 1, 2, 3";

  @AutoClose private static Postgres postgres;
  @AutoClose private UnlockTopic topic;
  @TempDir private Path folder;
  private String database;

  @BeforeAll
  static void startPostgres() throws Exception {
    postgres = new Postgres();
  }

  @BeforeEach
  void createGame() throws Exception {
    topic = new UnlockTopic();
    database = postgres.newDatabase("");
  }

  @Test
  void ledgerKeepsEveryKindOfRewardOnceAndANewDatabaseGetsThemAll() throws Exception {
    Unlock chest = topic.unlock("ann-1");
    chest.setReward(
        Map.of(
            "coins", 5L, "dust", 0.1, "skin", "gold", "vip", true, "cards", List.of("a", "a", 7L)));
    chest.setScope(List.of("m1", "{\"a\", b}"));
    chest.setContext(Map.of("note", "it's \\u0000", "ratio", Double.NaN));
    topic.publish(List.of(chest, topic.unlock("ann-2"), topic.unlock("bo-1")));
    List<String> balances =
        List.of(
            "ann|cards|7|1",
            "ann|cards|a|2",
            "ann|coins|null|15",
            "ann|dust|null|0.1",
            "ann|skin|gold|1",
            "ann|vip|true|1",
            "bo|coins|null|10");

    assertThat(ledger(database).exitCode()).isZero();
    assertThat(ledger(database, "--group", topic.group()).exitCode()).isZero();
    String another = postgres.newDatabase("");
    assertThat(ledger(another).exitCode()).isZero();

    assertThat(rows(database, BALANCES)).isEqualTo(balances);
    assertThat(rows(another, BALANCES)).isEqualTo(balances);
    assertThat(rows(database, "SELECT unlocks, points FROM laurel.scores WHERE player = 'ann'"))
        .containsExactly("2|10");
    assertThat(
            rows(
                database,
                "SELECT scope[2], context->>'note', time = 'epoch', source"
                    + " FROM laurel.unlocks WHERE id = 'ann-1'"))
        .containsExactly("{\"a\", b}|it's \\u0000|t|live");
  }

  @Test
  void balancesArePaymentsLessTakeBacksOnceAndInANewDatabaseToo() throws Exception {
    Unlock chest = topic.unlock("ann-1");
    chest.setReward(Map.of("coins", 5L, "cards", List.of("a", "a")));
    topic.publish(List.of(chest, topic.unlock("ann-2")));
    ledger(database);
    topic.publish(
        List.of(Reversals.takeBack(chest, Instant.EPOCH, 7), topic.takeBack("bo-unpublished")));

    String another = postgres.newDatabase("");
    for (String url : List.of(database, another)) {
      assertThat(ledger(url).exitCode()).isZero();
      assertThat(ledger(url, "--group", topic.group() + url.equals(another)).exitCode()).isZero();
      assertThat(rows(url, BALANCES)).containsExactly("ann|cards|a|0", "ann|coins|null|10");
      assertThat(rows(url, "SELECT player, unlocks, points FROM laurel.scores"))
          .containsExactly("ann|1|5");
      assertThat(
              rows(url, "SELECT id, taken_back_by FROM laurel.unlocks WHERE taken_back = 'epoch'"))
          .containsExactly("ann-1|7");
    }
  }

  @Test
  void takeBackOfAMergedGuestsUnlockCountsEvenIfItsPartitionIsReadFirst() throws Exception {
    Unlock adopted = topic.unlock("bo-1");
    adopted.setPlayer("ann");
    topic.publish(List.of(Reversals.takeBack(adopted, Instant.EPOCH, 7)));
    ledger(database);
    topic.commit("bo-1");
    ledger(database);

    assertThat(rows(database, BALANCES)).containsExactly("bo|coins|null|0");
  }

  @Test
  void eraseForgetsWhoseTheEarlierRowsWereAndANewDatabaseNeverGetsThem() throws Exception {
    Unlock first = topic.unlock("ann-1");
    first.setContext(Map.of("city", "Oslo"));
    topic.publish(List.of(first, topic.unlock("cy-1")));
    ledger(database);
    topic.publish(List.of(topic.erase("ann"), topic.unlock("ann-2")));
    ledger(database);
    ledger(database, "--group", topic.group());
    String another = postgres.newDatabase("");
    ledger(another);

    assertThat(rows(database, BALANCES))
        .containsExactly("|coins|null|10", "ann|coins|null|10", "cy|coins|null|10");
    assertThat(rows(database, "SELECT id, context FROM laurel.unlocks WHERE player = ''"))
        .containsExactly("ann-1|{}");
    assertThat(rows(another, "SELECT id FROM laurel.unlocks ORDER BY 1"))
        .containsExactly("ann-2", "cy-1");
  }

  @Test
  void ledgerOfTheFirstReleaseKeepsItsRowsWhichCanBeTakenBackAndErased() throws Exception {
    rows(
        database,
        "CREATE SCHEMA laurel;"
            + " CREATE TABLE laurel.migrations (version integer); INSERT INTO laurel.migrations VALUES (1);"
            + Files.readString(
                Path.of(
                    "../connectors/ledger/src/main/resources/dev/laurel/ledger/migration-1.sql"))
            + """
            INSERT INTO laurel.unlocks
            SELECT id, '%s', player, NULL, 'hunter', 1, '{}', 1, time::timestamptz, 'e', 1, 5,
              '{"coins": 10}', '{}', NULL, NULL, '{}', 1, 'live'
            FROM (VALUES ('ann-before', 'ann', 'epoch'), ('ann-after', 'ann', '2001-01-01'),
              ('bo-1', 'bo', 'epoch')) AS paid (id, player, time);
            INSERT INTO laurel.reward_lines SELECT id, game, player, 'coins', NULL, 10 FROM laurel.unlocks
            """
                .formatted(topic.game()));
    topic.publish(List.of(topic.erase("ann"), topic.takeBack("bo-1")));

    assertThat(ledger(database).exitCode()).isZero();

    assertThat(rows(database, BALANCES))
        .containsExactly("|coins|null|10", "ann|coins|null|10", "bo|coins|null|0");
    assertThat(rows(database, "SELECT id FROM laurel.unlocks WHERE player = 'ann'"))
        .containsExactly("ann-after");
  }

  @Test
  void ledgerTakesAnyPlayerAndParksOnlyWhatTheDatabaseRefuses() throws Exception {
    var longest = new StringBuilder();
    new Random(1).ints(1024, 0x4E00, 0x9FFF).forEach(longest::appendCodePoint);
    var unlocks = new ArrayList<Unlock>();
    for (String player : List.of("a\0", "a␀0", "x'); DROP TABLE t; --", "🍌", longest.toString())) {
      unlocks.add(topic.unlock("odd-" + unlocks.size()));
      unlocks.get(unlocks.size() - 1).setPlayer(player);
    }
    List.of("ann-1", "cy-1", "ann-2").forEach(id -> unlocks.add(topic.unlock(id)));
    ledger(database);
    rows(database, "ALTER TABLE laurel.unlocks ADD CONSTRAINT banned CHECK (id <> 'ann-1')");
    topic.publish(unlocks);

    Cli first = ledger(database, "--attempts", 1);
    assertThat(first.exitCode()).as(first.err()).isEqualTo(3);
    assertThat(first.err()).contains("Unlock ann-1 of ann is parked", "banned");
    assertThat(rows(database, "SELECT player FROM laurel.balances"))
        .containsExactlyInAnyOrder(
            "a␀0", "a␀␀0", "x'); DROP TABLE t; --", "🍌", longest.toString(), "cy");

    rows(database, "ALTER TABLE laurel.unlocks DROP CONSTRAINT banned");
    assertThat(ledger(database).exitCode()).isZero();
    assertThat(rows(database, BALANCES)).contains("ann|coins|null|20");
  }

  @Test
  void databaseThatCannotBeUsedGetsOneLineWithoutThePassword() throws Exception {
    String latin = postgres.newDatabase("ENCODING 'LATIN1' TEMPLATE template0");
    ledger(database);
    rows(database, "INSERT INTO laurel.migrations (version) VALUES (99)");

    assertThat(ledger(latin).err()).hasLineCount(1).contains("UTF8");
    assertThat(ledger(database).err()).hasLineCount(1).contains("version 99", "Upgrade");
    try (var wrong =
        LaurelProcess.start(
            "connect", "ledger", "--verbose", "--jdbc", database + "&password=hunter2")) {
      assertThat(wrong.awaitExit()).isEqualTo(1);
      assertThat(wrong.out() + wrong.err())
          .contains("authentication failed")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void transactionPaysOnceHoweverOftenTheUnlockIsReadAndEachGroupForItself() throws Exception {
    rows(database, Wallets.TABLE);
    topic.commit("ann-1", "ann-2");
    catchUp(wallets(topic.consumer()));

    var first = new TopicPartition(topic.topics.unlocks(), 0);
    topic
        .admin
        .alterConsumerGroupOffsets(topic.group(), Map.of(first, new OffsetAndMetadata(0)))
        .all()
        .get();
    topic.commit("ann-3");
    catchUp(wallets(topic.consumer()));
    assertThat(rows(database, "SELECT * FROM wallets")).containsExactly("ann|30");

    catchUp(
        wallets(
            RewardConsumer.builder(topic.game(), topic.game() + "-mail")
                .kafkaSettings(TestBroker.clientSettings())));
    assertThat(rows(database, "SELECT * FROM wallets")).containsExactly("ann|60");
  }

  @Test
  void handlerThatThrowsCommitsOrHidesAnErrorLeavesNothingPaid() throws Exception {
    rows(database, Wallets.TABLE);
    topic.commit("throws-1", "commits-1", "hides-1", "closes-1");
    RewardConsumerBuilder careless =
        wallets(topic.consumer())
            .parkAfter(2)
            .subscribe(On.everyUnlock().transact(this::misbehave));

    assertThat(catchUp(careless))
        .extracting(Parked::player)
        .containsExactlyInAnyOrder("throws", "commits", "hides");
    assertThat(rows(database, "SELECT * FROM wallets")).containsExactly("closes|10");

    assertThat(catchUp(wallets(topic.consumer()))).isEmpty();
    assertThat(rows(database, "SELECT coins FROM wallets")).hasSize(4).containsOnly("10");
  }

  @Test
  void databaseThatIsDownParksNothing() throws Exception {
    rows(database, Wallets.TABLE);
    var failures = new CopyOnWriteArrayList<FailedAttempt>();
    try (var rewards = wallets(topic.consumer()).parkAfter(1).onFailure(failures::add).start()) {
      topic.commit("ann-1");
      patiently().until(() -> !rows(database, "SELECT * FROM wallets").isEmpty());
      postgres.kill();
      topic.commit("ann-2", "cy-1");
      patiently().until(() -> failures.size() > 5);
      postgres.start();
      patiently().until(() -> rows(database, "SELECT sum(coins) FROM wallets").contains("30"));
    }
    assertThat(failures).noneMatch(FailedAttempt::parked);
  }

  private void misbehave(Unlock unlock, Connection transaction) throws SQLException {
    switch (unlock.getPlayer()) {
      case "throws" -> throw new IllegalStateException();
      case "commits" -> transaction.commit();
      case "closes" -> transaction.close();
      default -> {
        try (Statement sql = transaction.createStatement()) {
          sql.execute("SELECT 1 / 0");
        } catch (SQLException hidden) {
          // The mistake under test.
        }
      }
    }
  }

  private RewardConsumerBuilder wallets(RewardConsumerBuilder consumer) {
    return consumer
        .database(() -> Postgres.connect(database))
        .subscribe(On.reward("coins").transact(Wallets::pay));
  }

  private static List<Parked> catchUp(RewardConsumerBuilder consumer) {
    try (RewardConsumer rewards = consumer.start()) {
      patiently().until(() -> rewards.isCaughtUp() || rewards.stopped().isDone());
      return rewards.parking().list();
    }
  }

  private Cli ledger(String url, Object... options) throws Exception {
    // As Notepad would save it.
    Path password =
        Files.writeString(folder.resolve("password"), "\uFEFF" + Postgres.PASSWORD + "\r\n");
    var all =
        new ArrayList<Object>(
            List.of("connect", "ledger", "--jdbc", url, "--password-file", password, "--exit"));
    all.addAll(
        List.of("--game", topic.game(), "--bootstrap-server", TestBroker.bootstrapServers()));
    all.addAll(List.of(options));
    return Cli.run(all.toArray());
  }
}
