package dev.laurel.recovery;

import static dev.laurel.connectors.Postgres.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.Guide;
import dev.laurel.connectors.Postgres;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guide's backup and restore, with a ledger that has paid more than the backup knows. */
@Tag("full")
class BackupIT {
  private static final String CATALOG =
      """
      game: zoo
      settle: 100ms
      events:
        fed: {}
        raced: {}
      achievements:
        keeper: {event: fed, target: 2, reward: {coins: 100}}
        feast: {event: fed, repeat: always, reward: {coins: 7}}
        winner: {event: raced, first: 1, reward: {coins: 1000}}
      """;

  @TempDir private Path folder;
  @AutoClose private Postgres postgres;
  private final List<String> remarks = new CopyOnWriteArrayList<>();
  private EmbeddedBroker broker;
  private String database;

  @Test
  void everyRewardIsPaidOnceAcrossARestoreAndARecovery() throws Exception {
    postgres = new Postgres();
    database = postgres.newDatabase("");
    try (var kafka = kafka("live");
        var pipeline = instance("state")) {
      play("ann fed 1");
    }
    copy("live", "backup");

    try (var kafka = kafka("live");
        var pipeline = instance("state")) {
      play("ann fed 2", "ann fed 3", "bob raced 4");
      assertThat(balances()).containsExactly("ann|121", "bob|1000");
    }
    copy("state", "unwitnessed");
    Files.delete(folder.resolve("unwitnessed/laurel.zoo.sighting"));

    try (var kafka = kafka("backup")) {
      try (var pipeline = instance("unwitnessed")) {
        assertThatThrownBy(pipeline::awaitReady).hasMessageContaining("newer than the log");
      }
      try (var pipeline = instance("state")) {
        // Only the race's server still has its events.
        play("bob raced 4");
        assertThat(grantWhatOnlyTheLedgerHas()).isEqualTo(2);
        play("ann fed 5", "cy raced 6");
        assertThat(balances()).containsExactly("ann|128", "bob|1000");
      }

      laurel("", "recover", "--yes");
      try (var pipeline = instance("state")) {
        play("ann fed 7");
        assertThat(pay().err()).contains("has been replaced");
        rows(database, "UPDATE laurel.ledger SET id = 'after-recovery'");
        assertThat(balances()).containsExactly("ann|135", "bob|1000");
      }
    }
    assertThat(remarks).isEmpty();
  }

  /** Returns the number of rounds that it took. */
  private int grantWhatOnlyTheLedgerHas() throws IOException, InterruptedException {
    String published =
        laurel("", "tail", "unlocks", "--from-beginning", "--exit", "--format=jsonl");
    Files.writeString(folder.resolve("published.jsonl"), published);
    Guide.save("lost.sql", folder);
    for (int round = 1; ; round++) {
      var psql =
          new ProcessBuilder(
              "psql",
              database.replace("jdbc:", ""),
              "-qX",
              "--csv",
              "-v",
              "game=zoo",
              "-v",
              "round=" + round,
              "-f",
              "lost.sql");
      psql.directory(folder.toFile()).environment().put("PGPASSWORD", Postgres.PASSWORD);
      String lost = Guide.output(psql);
      if (lost.lines().count() == 1) {
        return round - 1;
      }
      laurel(lost, "grant", "--file=-", "--already-paid", "--reason=recovery", "--wait");
    }
  }

  private EmbeddedBroker kafka(String name) {
    broker = EmbeddedBroker.start(folder.resolve(name), 0);
    return broker;
  }

  private Pipeline instance(String state) {
    return Pipeline.start(
        Catalog.load(List.of(new CatalogFile("zoo.yaml", CATALOG))),
        PipelineSettings.of(broker.clientSettings(), folder.resolve(state)).withPartitions(1),
        remarks::add);
  }

  /** Each is a player, a type and a number. */
  private void play(String... events) {
    var lines = new StringBuilder();
    for (String event : events) {
      lines.append(
          "{\"player\": \"%1$s\", \"type\": \"%2$s\", \"id\": \"e%3$s\", \"time\": 170000000%3$s}\n"
              .formatted((Object[]) event.split(" ")));
    }
    laurel(lines.toString(), "send", "--wait", "-");
  }

  private List<String> balances() throws SQLException {
    Cli ledger = pay();
    assertThat(ledger.exitCode()).as(ledger.err()).isZero();
    return rows(database, "SELECT player, amount FROM laurel.balances ORDER BY player");
  }

  private Cli pay() {
    return run(
        "", "connect", "ledger", "--exit", "--jdbc", database + "&password=" + Postgres.PASSWORD);
  }

  private String laurel(String input, String... command) {
    Cli result = run(input, command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  private Cli run(String input, String... command) {
    var cluster = Stream.of("--bootstrap-server", broker.bootstrapServers());
    return Cli.runWithInput(input, Stream.concat(Stream.of(command), cluster).toArray());
  }

  private void copy(String from, String to) throws IOException, InterruptedException {
    Guide.output(new ProcessBuilder("cp", "-a", from, to).directory(folder.toFile()));
  }
}
