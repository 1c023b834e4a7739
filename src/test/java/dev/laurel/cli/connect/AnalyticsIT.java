package dev.laurel.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.DuckDb;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A short game in the arena, as an analyst gets to see it. */
class AnalyticsIT {
  private static final String CATALOG =
      """
      game: %s
      settle: 100ms
      events:
        login: {}
        kill: {weapon: string, distance: double}
        match_ended: {won: bool}
      achievements:
        hunter:
          event: kill
          tiers:
            - {target: 1, reward: {coins: 10}}
            - {target: 2, reward: {coins: 50, keys: 1, title: "=Apex"}}
        first-win: {event: match_ended, where: won, first: 1, reward: {coins: 5}}
      """;

  @TempDir static Path folder;
  private static final LiveGame GAME = new LiveGame();
  private static Path catalog;
  private static List<String> paid;
  private static DuckDb duck;
  private static int sent;

  @BeforeAll
  static void play() throws IOException, SQLException {
    String yaml = CATALOG.formatted(GAME.topics.game());
    catalog = Files.writeString(folder.resolve("arena.yaml"), yaml);
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("state"));
    try (var pipeline =
        Pipeline.start(
            Catalog.load(List.of(new CatalogFile("arena.yaml", yaml))),
            settings.withPartitions(2),
            remark -> {})) {
      pipeline.awaitReady();
      send("ann", "login", 0, "\"platform\": \"pc\"");
      send("=bo", "login", 0, "\"platform\": \"phone\"");
      send("cy", "login", 0, "\"platform\": \"pc\"");
      send("di", "match_ended", 1, "\"won\": false");
      send("ann", "kill", 2, "\"weapon\": \"bow\", \"distance\": 90");
      send("=bo", "kill", 6, "\"weapon\": \"@rifle\", \"distance\": \"far\"");
      send("ann", "kill", 10, "\"weapon\": \"bow\", \"distance\": 0.5");
      send("ann", "match_ended", 30, "\"won\": \"true\"");
      GAME.awaitUnlocks(4);
      // By its own time this would have won, but it came too late.
      send("cy", "match_ended", 20, "\"won\": true");
      var notices = new NoticeSerde();
      LiveGame.patiently()
          .until(
              () ->
                  GAME.read(GAME.topics.notices()).stream()
                      .anyMatch(
                          record ->
                              notices.decode(record.value()).getKind() == NoticeKind.REFUSED));
      paid = GAME.awaitUnlocks(4).stream().map(unlock -> unlock.getId()).toList();
    }
    duck = new DuckDb(folder);
  }

  private static void send(String player, String type, int minute, String attributes) {
    Instant time = Instant.parse("2025-03-01T22:00:00Z").plusSeconds(60L * minute);
    GAME.send(
        player,
        "{\"id\": \"e%d\", \"player\": \"%s\", \"type\": \"%s\", \"time\": \"%s\", %s}"
            .formatted(++sent, player, type, time, attributes));
  }

  @AfterAll
  static void stop() throws SQLException {
    duck.close();
    GAME.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "jsonl", "csv", "csv.gz"})
  void everyFormatReplaysToTheUnlocksThatWerePaid(String ending) {
    Path file = export("events", "events." + ending);

    Cli replayed = Cli.run("replay", "--catalog", catalog, "--format", "csv", file);

    assertThat(replayed.err()).contains("9 admitted, 0 resends, 0 rejects");
    assertThat(replayed.lines().stream().skip(1).map(line -> line.split(",", 2)[0]))
        .containsExactlyInAnyOrderElementsOf(paid);
  }

  @Test
  void theQueriesOfTheManualGiveTheGamesFigures() throws IOException, SQLException {
    export("events", "events/");
    export("unlocks", "unlocks/");
    export("progress", "progress.parquet");
    var results = new ArrayList<List<String>>();
    String page = Files.readString(Path.of("../docs/analytics.md"));

    for (var block :
        Pattern.compile("(?ms)^```sql\\n(.*?)^```$").matcher(page).results().toList()) {
      results.add(duck.run(block.group(1)));
    }

    assertThat(results)
        .containsExactly(
            List.of(),
            List.of("3 2 1"),
            List.of("1 2 50.0", "2 1 25.0"),
            List.of("first-win 1 1 30.0 30.0", "hunter 1 2 4.0 6.0", "hunter 2 1 10.0 10.0"),
            List.of("2025-03-01 coins 75.0", "2025-03-01 keys 1.0"),
            List.of("hunter 1"),
            List.of("pc 2", "phone 1"));
  }

  @Test
  void progressIsWhatAReplayOfTheEventsGives() throws IOException {
    Path events = export("events", "for-progress.avro");

    Cli replayed =
        Cli.run("replay", "--catalog", catalog, "--progress", "--format", "jsonl", events);

    assertThat(Files.readString(export("progress", "progress.jsonl")))
        .contains("hunter", "first-win")
        .isEqualTo(replayed.out());
    assertThat(export("progress", "progress.avro")).isNotEmptyFile();
  }

  @Test
  void aColumnHoldsWhatRulesSeeAndWhatWasSentOtherwiseLiesBeside() throws SQLException {
    export("events", "columns.parquet");

    assertThat(
            duck.run(
                """
                SELECT player, attributes.weapon, attributes.distance, laurel.as_sent
                FROM 'columns.parquet' WHERE type = 'kill' ORDER BY time
                """))
        .containsExactly(
            "ann bow 90.0 {\"distance\":90}",
            "=bo @rifle null {\"distance\":\"far\"}",
            "ann bow 0.5 null");
  }

  @Test
  void anExportThatDuckDbHasFilteredStillHasItsReceipts() throws SQLException {
    export("events", "all.parquet");
    Path wins = folder.resolve("wins.parquet");
    duck.run("COPY (FROM 'all.parquet' WHERE type = 'match_ended') TO '%s'".formatted(wins));

    assertThat(Cli.run("replay", "--catalog", catalog, wins).out())
        .contains("ann", "first-win")
        .doesNotContain("cy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl", "csv"})
  void duckDbReadsTheUnlocks(String ending) throws SQLException {
    export("unlocks", "unlocks." + ending);

    assertThat(duck.run("SELECT id::TEXT FROM 'unlocks.%s'".formatted(ending)))
        .containsExactlyInAnyOrderElementsOf(paid);
    assertThat(
            duck.run(
                "SELECT place, epoch(time) FROM 'unlocks.%s' WHERE place = 1".formatted(ending)))
        .containsExactly("1 1.7408682E9");
  }

  @Test
  void avroReadsTheUnlocks() throws IOException {
    var unlocks = new ArrayList<GenericRecord>();
    try (var file =
        new DataFileReader<GenericRecord>(
            export("unlocks", "unlocks.avro").toFile(), new GenericDatumReader<>())) {
      file.forEach(unlocks::add);
    }

    assertThat(unlocks.stream().map(unlock -> unlock.get("id").toString()))
        .containsExactlyInAnyOrderElementsOf(paid);
    assertThat(unlocks.toString()).contains("\"title\": \"=Apex\"", "\"place\": 1");
  }

  @Test
  void aTargetThatCannotWorkIsRefusedBeforeAnythingIsRead() {
    assertThat(Cli.run("export", "events", "--to", "a.csv", "--follow").err())
        .contains("needs --to topic:");
    assertThat(Cli.run("export", "unlocks", "--to", "topic:a").err()).contains("Only events");
    assertThat(Cli.run("export", "progress", "--to", "lake/").err()).contains("is a snapshot");
    assertThat(Cli.run("export", "events", "--to", "a.csv", "--format", "avro").err())
        .contains("no name for avro");
    assertThat(Cli.run("export", "events", "--to", "lake").err()).contains("/ at its end");
  }

  private static Path export(String kind, String to) {
    Cli exported =
        Cli.run(
            "export",
            kind,
            "--to",
            folder + "/" + to,
            "--game",
            GAME.topics.game(),
            "--bootstrap-server",
            TestBroker.bootstrapServers());
    assertThat(exported.exitCode()).as(exported.err()).isZero();
    return folder.resolve(to);
  }
}
