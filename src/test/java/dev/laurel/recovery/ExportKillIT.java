package dev.laurel.recovery;

import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports that go on where they stopped, on a log that keeps growing. */
class ExportKillIT {
  private static final int PARTITIONS = 4;

  @TempDir static Path folder;
  private static final LiveGame GAME = new LiveGame();
  private static final Set<String> ADMITTED = new HashSet<>();

  /** The pipeline only makes the topics. */
  @BeforeAll
  static void play() {
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("state"));
    var catalog = GAME.catalog("keeper: {event: fed, target: 3}");
    try (var pipeline =
        Pipeline.start(catalog, settings.withPartitions(PARTITIONS), remark -> {})) {
      pipeline.awaitReady();
    }
    feed(20_000);
  }

  /** Each time also resends the very first event. */
  private static void feed(int events) {
    for (int i = 0; i < events; i++) {
      int number = ADMITTED.size();
      GAME.feed("p" + number % 50, number);
      ADMITTED.add("e" + number);
    }
    GAME.feed("p0", 0);
    GAME.flush();
  }

  @AfterAll
  static void stop() {
    GAME.close();
  }

  @Test
  void aFolderHasEachEventOnceAfterAKill() throws IOException {
    Path lake = Files.createDirectory(folder.resolve("lake"));
    try (var killed = LaurelProcess.start(export(lake, "--format", "csv"))) {
      patiently().pollInterval(Duration.ofMillis(5)).until(() -> !files(lake).isEmpty());
      killed.kill();
    }
    feed(100);

    assertThat(Cli.run(export(lake)).err()).contains("new events in");
    assertThat(Cli.run(export(lake)).err()).isEqualTo("Exported 0 new events in 0 files.\n");

    var ids = new ArrayList<String>();
    for (Path file : files(lake)) {
      Files.readAllLines(file).stream().skip(1).forEach(line -> ids.add(line.split(",", 2)[0]));
    }
    assertEachOnce(ids);
  }

  @Test
  void aTopicHasEachEventOnceAfterAKillInATransaction() throws Exception {
    String topic = "clean-" + GAME.topics.game();
    TestBroker.createTopic(topic, PARTITIONS);
    try (var killed = LaurelProcess.start(export("topic:" + topic, "--follow"))) {
      patiently().pollInterval(Duration.ofMillis(5)).until(() -> records(topic) > 3000);
      killed.kill();
    }

    try (var next = LaurelProcess.start(export("topic:" + topic, "--follow"))) {
      next.awaitOutput("following");
      feed(100);
      patiently().until(() -> GAME.read(topic).size() >= ADMITTED.size());

      assertThat(Cli.run(export("topic:" + topic)).err()).contains("0 new events");
      feed(1);
      assertThat(next.awaitExit()).isOne();
      assertThat(next.err()).contains("Another export has taken over");
    }
    assertThat(Cli.run(export("topic:" + topic)).err()).contains("1 new event");

    var serde = new EventSerde();
    var records = GAME.read(topic);
    assertEachOnce(records.stream().map(record -> serde.decode(record.value()).getId()).toList());
    var record = records.get(0);
    Event event = serde.decode(record.value());
    assertThat(record.key()).isEqualTo(Topics.key(event.getPlayer()));
    assertThat(new String(record.headers().lastHeader("laurel.receipt").value(), UTF_8))
        .isEqualTo(Instant.ofEpochMilli(record.timestamp()).toString());

    empty(topic);
    feed(2);
    assertThat(Cli.run(export("topic:" + topic)).err()).contains("2 new events");
  }

  @Test
  void aTopicThatIsSomeoneElsesIsLeftAlone() throws Exception {
    String narrow = "narrow-" + GAME.topics.game();
    TestBroker.createTopic(narrow, 1);

    assertThat(Cli.run(export("topic:" + GAME.topics.notices())).err()).contains("Laurel's own");
    assertThat(Cli.run(export("topic:a b")).err()).contains("cannot name a topic");
    assertThat(Cli.run(export("topic:" + narrow)).err()).contains("has 1 partitions");
    assertThat(GAME.read(narrow)).isEmpty();
  }

  private static void assertEachOnce(List<String> ids) {
    assertThat(ids.size()).isEqualTo(ADMITTED.size());
    assertThat(ADMITTED.equals(new HashSet<>(ids))).isTrue();
  }

  /** Committed or not. */
  private static long records(String topic) throws Exception {
    var ends = new HashMap<TopicPartition, OffsetSpec>();
    for (int i = 0; i < PARTITIONS; i++) {
      ends.put(new TopicPartition(topic, i), OffsetSpec.latest());
    }
    return GAME.admin.listOffsets(ends).all().get().values().stream()
        .mapToLong(end -> end.offset())
        .sum();
  }

  /** As a short retention would. */
  private static void empty(String topic) throws Exception {
    var all = new HashMap<TopicPartition, RecordsToDelete>();
    for (int i = 0; i < PARTITIONS; i++) {
      all.put(new TopicPartition(topic, i), RecordsToDelete.beforeOffset(-1));
    }
    GAME.admin.deleteRecords(all).all().get();
  }

  private static List<Path> files(Path lake) throws IOException {
    try (Stream<Path> all = Files.list(lake)) {
      return all.filter(file -> !file.getFileName().toString().startsWith(".")).toList();
    }
  }

  private static Object[] export(Object to, String... more) {
    Stream<Object> always =
        Stream.of(
            "export",
            "events",
            "--to",
            to,
            "--game",
            GAME.topics.game(),
            "--bootstrap-server",
            TestBroker.bootstrapServers());
    return Stream.concat(always, Stream.of(more)).toArray();
  }
}
