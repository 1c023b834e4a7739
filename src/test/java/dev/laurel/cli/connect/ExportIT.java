package dev.laurel.cli.connect;

import static dev.laurel.topology.LiveGame.fed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that read the live log, on one game that has had every kind of record. */
class ExportIT {
  private static final int PARTITIONS = 3;
  private static final String[] RULES = {
    "keeper: {event: fed, target: 3}", "glutton: {event: fed, sum: amount, target: 50}"
  };
  private static final String ODD =
      """
      {"id": "e1", "player": "cy", "type": "dug", "time": "1969-07-20T20:17:40.001Z", \
      "laurel.receipt": "2001-01-01T00:00:00Z", "depth": NaN, "attributes": {"id": 7}, \
      "with": {"tools": ["spade", 2, 2.5, true]}}""";

  @TempDir static Path folder;
  private static final LiveGame GAME = new LiveGame();
  private static Pipeline pipeline;
  private static Path catalog;
  private static Instant began;
  private static List<String> paid;

  @BeforeAll
  static void play() throws IOException {
    began = Instant.now().minusSeconds(1);
    catalog = Files.writeString(folder.resolve("game.yaml"), GAME.yaml(RULES));
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("state"));
    pipeline =
        Pipeline.start(GAME.catalog(RULES), settings.withPartitions(PARTITIONS), remark -> {});
    pipeline.awaitReady();

    IntStream.of(1, 2, 2, 3).forEach(number -> GAME.feed("ann", number));
    GAME.send("ann", fed("ann", 3).replace("1700000000003", "1700000000004"));
    GAME.send("ann", "{not json");
    GAME.send("ann", fed("ann", 9).replace("\"fed\"", "\"laurel.result\""));
    GAME.send("cy", ODD);
    IntStream.of(1, 2, 3).forEach(number -> GAME.send(keyElsewhere("bo"), fed("bo", number)));
    paid = GAME.awaitUnlocks(2).stream().map(unlock -> unlock.getId()).toList();
  }

  private static String keyElsewhere(String player) {
    return Stream.iterate("k", key -> key + "k")
        .filter(key -> Topics.partition(key, PARTITIONS) != Topics.partition(player, PARTITIONS))
        .findFirst()
        .orElseThrow();
  }

  @AfterAll
  static void stop() {
    pipeline.close();
    GAME.close();
  }

  @Test
  void exportHoldsEachAdmittedEventOnceAndReplaysToTheUnlocksThatWerePaid() {
    Path file = folder.resolve("events.jsonl.gz");

    Cli exported = run("export", "events", "--to", file);
    Cli replayed = Cli.run("replay", "--catalog", catalog, "--format", "jsonl", file);

    assertThat(exported.err()).isEqualTo("Exported 7 events; left out 1 resend and 2 rejects.\n");
    assertThat(replayed.err()).contains("7 admitted, 0 resends, 0 rejects");
    assertThat(replayed.lines().stream().map(line -> field("id", line)))
        .containsExactlyInAnyOrderElementsOf(paid);
  }

  @Test
  void attributesStayAsTheyWereSentAndNoneCanForgeTheReceipt() {
    String line =
        run("export", "events", "--to", "-").lines().stream()
            .filter(row -> row.contains("\"cy\""))
            .findFirst()
            .orElseThrow();

    assertThat(line)
        .startsWith(
            """
            {"id":"e1","player":"cy","type":"dug","time":"1969-07-20T20:17:40.001Z",\
            "attributes":{"laurel.receipt":"2001-01-01T00:00:00Z","depth":NaN,"id":7,\
            "with.tools":["spade",2,2.5,true]},"laurel.receipt":""");
    String stamp = line.substring(line.lastIndexOf('}', line.length() - 2));
    assertThat(Instant.parse(field("laurel.receipt", stamp))).isAfter(began);
  }

  @Test
  void sentFileIsExportedAsAnImportWithTheClustersReceiptWhateverItsRowsClaim() throws IOException {
    String claim = ", \"laurel.receipt\": \"2001-01-01T00:00:00Z\", \"laurel.import\": 77}";
    Path file = Files.writeString(folder.resolve("old.jsonl"), fed("di", 1).replace("}", claim));
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("other"));

    try (var game = new LiveGame();
        var other = Pipeline.start(game.catalog(RULES), settings.withPartitions(1), remark -> {})) {
      other.awaitReady();
      String name = game.topics.game();
      assertThat(onCluster("send", "--game", name, file).exitCode()).isZero();
      String line = onCluster("export", "events", "--to", "-", "--game", name).out();

      assertThat(line).contains("\"attributes\":{\"amount\":1}", "\"laurel.import\":1,");
      assertThat(Instant.parse(field("laurel.receipt", line)))
          .isAfter(began)
          .isBeforeOrEqualTo(Instant.parse(field("laurel.import_end", line)));
    }
  }

  @Test
  void fileIsNeitherMisnamedNorLeftHalfWritten() throws IOException {
    Path kept = Files.createDirectory(folder.resolve("kept")).resolve("old.jsonl");
    Files.writeString(kept, "before");

    assertThat(run("export", "events", "--to", catalog).err()).contains("ends in .parquet");
    assertThat(run("export", "events", "--to", folder.resolve("no/a.jsonl")).err())
        .contains("there is no folder");
    Cli failed = onCluster("export", "events", "--to", kept, "--game", "no-such-game");

    assertThat(failed.exitCode()).isEqualTo(2);
    assertThat(kept).hasContent("before");
    assertThat(kept.getParent().toFile().list()).hasSize(1);
  }

  @Test
  void explainReadsTheLiveLogByTheCatalogInForce() {
    assertThat(run("explain", "--player", "ann").out())
        .containsSubsequence(
            "ann: 3 events admitted",
            "1 resend, 1 reject",
            "rejected, reused id",
            "keeper: 1 unlock",
            "fed e3  counted: 3 of 3 -> unlocked",
            "At 6 of 50. Still missing: 44 more.");
    assertThat(run("explain", "--player", "bo").out()).contains("3 events admitted", "0 resends");
    assertThat(run("explain", "--player", "Ann").err()).contains("Did you mean `ann`?");
  }

  @Test
  void explainTriesAnotherCatalogOnTheLiveLog() throws IOException {
    Path next = folder.resolve("next.yaml");
    Files.writeString(next, GAME.yaml("feast: {event: fed, owner: \"'zoo'\", target: 10}"));

    assertThat(onCluster("explain", "--player", "ann", "--catalog", next).out())
        .contains("zoo: At 6 of 10. Still missing: 4 more.");
  }

  private static String field(String name, String json) {
    return Pattern.compile("\"" + Pattern.quote(name) + "\":\"([^\"]*)\"")
        .matcher(json)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static Cli run(Object... arguments) {
    return onCluster(
        Stream.concat(Stream.of(arguments), Stream.of("--game", GAME.topics.game())).toArray());
  }

  private static Cli onCluster(Object... arguments) {
    Stream<String> cluster = Stream.of("--bootstrap-server", TestBroker.bootstrapServers());
    return Cli.run(Stream.concat(Stream.of(arguments), cluster).toArray());
  }
}
