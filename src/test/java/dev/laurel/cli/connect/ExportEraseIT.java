package dev.laurel.cli.connect;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.offline.export.TopicExport;
import dev.laurel.offline.replay.Resources;
import dev.laurel.schemas.EventSerde;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Ann and Bo play. Ann is erased and Bo gets a grant. Then an old event of Ann's comes again, and
 * she comes back with an old id.
 */
class ExportEraseIT {
  @TempDir static Path folder;
  private static final LiveGame GAME = new LiveGame();
  private static final String FOLLOWED = "followed-" + GAME.topics.game();

  @BeforeAll
  static void play() throws Exception {
    var catalog =
        GAME.catalog("keeper: {event: fed, repeat: always}", "glutton: {event: fed, target: 9}");
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("state"));
    var stopped = new AtomicBoolean();
    try (var pipeline = Pipeline.start(catalog, settings.withPartitions(2), remark -> {});
        var log = new CommandLog(TestBroker.clientSettings(), GAME.topics)) {
      pipeline.awaitReady();
      GAME.feed("ann", 1);
      GAME.feed("ann", 2);
      GAME.feed("bo", 3);
      GAME.awaitUnlocks(3);
      export("events", folder + "/events/", "--format", "jsonl");
      export("unlocks", folder + "/unlocks/", "--format", "jsonl");

      try (var follower =
          new TopicExport(TestBroker.clientSettings(), GAME.topics, log.read(), FOLLOWED)) {
        var following =
            CompletableFuture.runAsync(
                () -> follower.run(Resources.ofThisProcess(), true, () -> {}, stopped::get),
                work -> new Thread(work).start());
        try {
          patiently().until(() -> GAME.read(FOLLOWED).size() == 3);
          amend(log, Amendment.erase("ann"));
          amend(log, Amendment.grant("bo", "", "glutton", 1, List.of()));
          GAME.awaitUnlocks(4);
          GAME.feed("ann", 2);
          GAME.feedNow("ann", 1);
          GAME.awaitUnlocks(5);
          patiently().until(() -> GAME.read(FOLLOWED).size() == 4);
        } finally {
          stopped.set(true);
          following.join();
        }
      }
    }
  }

  private static void amend(CommandLog log, Amendment amendment) throws Exception {
    Command command = log.read().nextAmend(List.of(amendment), Author.UNKNOWN, false);
    assertThat(log.append(command)).isTrue();
    try (var producer =
        new KafkaProducer<>(
            TestBroker.clientSettings(), new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int partition = 0; partition < 2; partition++) {
        byte[] pointer = command.pointer().encode();
        producer.send(new ProducerRecord<>(GAME.topics.events(), partition, null, pointer)).get();
      }
    }
  }

  @AfterAll
  static void stop() {
    GAME.close();
  }

  @Test
  void anErasedPlayersEarlierEventsAndUnlocksAreLeftOut() {
    assertThat(cells(export("events", "-", "--format", "csv"), "player", "id"))
        .containsExactlyInAnyOrder("bo e3", "ann e1");
    assertThat(
            cells(
                export("unlocks", "-", "--format", "csv"),
                "player",
                "achievement",
                "occurrence",
                "source"))
        .containsExactlyInAnyOrder("bo keeper 1 live", "bo glutton 1 grant", "ann keeper 3 live");
  }

  @Test
  void eraseIsAnnouncedAndTailShowsNoEarlierUnlock() {
    assertThat(cells(tail("reversals"), "kind", "player")).containsExactly("erase ann");
    assertThat(cells(tail("unlocks"), "player", "occurrence"))
        .containsExactlyInAnyOrder("bo 1", "bo 1", "ann 3");
  }

  private static Cli tail(String topic) {
    return Cli.run(
        "tail",
        topic,
        "--from-beginning",
        "--exit",
        "--format=csv",
        "--game=" + GAME.topics.game(),
        "--bootstrap-server=" + TestBroker.bootstrapServers());
  }

  @ParameterizedTest
  @ValueSource(strings = {"events", "unlocks", "progress"})
  void onePlayersExportIsTheirPartOfTheWhole(String kind) {
    List<String> whole = export(kind, "-").lines();

    for (String player : List.of("ann", "bo")) {
      assertThat(export(kind, "-", "--player", player).lines())
          .isNotEmpty()
          .isEqualTo(whole.stream().filter(row -> row.contains("\"player\":\"" + player)).toList());
    }
    assertThat(export(kind, "-", "--player", "nobody").lines()).isEmpty();
  }

  @Test
  void progressKnowsTheEraseAndTheGrant() {
    assertThat(
            cells(
                export("progress", "-", "--format", "csv"),
                "player",
                "achievement",
                "progress",
                "tiers"))
        .contains("ann glutton 1 0")
        .anyMatch(row -> row.matches("bo glutton \\d+ 1"));
  }

  @Test
  void filesThatAFolderHadBeforeTheEraseAreWrittenAgain() throws IOException {
    for (String kind : List.of("events", "unlocks")) {
      assertThat(export(kind, folder + "/" + kind).err()).contains("wrote 1 earlier file again");

      var rows = new ArrayList<String>();
      try (Stream<Path> files = Files.list(folder.resolve(kind))) {
        for (Path file : files.filter(any -> any.toString().endsWith(".jsonl")).sorted().toList()) {
          rows.addAll(Files.readAllLines(file));
        }
      }
      assertThat(rows).isEqualTo(export(kind, "-").lines());
    }
  }

  @Test
  void aFollowerTakesTheOldIdAsThePipelineDidAndANewTopicNeverGetsWhatWasErased() {
    String fresh = "fresh-" + GAME.topics.game();
    export("events", "topic:" + fresh);

    assertThat(ids(FOLLOWED)).containsExactlyInAnyOrder("e1", "e2", "e3", "e1");
    assertThat(ids(fresh)).containsExactlyInAnyOrder("e3", "e1");
  }

  private static List<String> ids(String topic) {
    var serde = new EventSerde();
    return GAME.read(topic).stream().map(record -> serde.decode(record.value()).getId()).toList();
  }

  /** No cell here holds a comma. */
  private static List<String> cells(Cli csv, String... columns) {
    List<String> header = List.of(csv.lines().get(0).split(",", -1));
    return csv.lines().stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(
            row ->
                String.join(
                    " ", Stream.of(columns).map(name -> row[header.indexOf(name)]).toList()))
        .toList();
  }

  private static Cli export(String kind, String to, String... more) {
    Stream<String> always =
        Stream.of(
            "export",
            kind,
            "--to",
            to,
            "--game",
            GAME.topics.game(),
            "--bootstrap-server",
            TestBroker.bootstrapServers());
    Cli exported = Cli.run(Stream.concat(always, Stream.of(more)).toArray());
    assertThat(exported.exitCode()).as(exported.err()).isZero();
    return exported;
  }
}
