package dev.laurel.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder that is brought up to date again and again is as one export of the whole log. */
class ExportResumeIT {
  @TempDir Path folder;
  private final LiveGame game = new LiveGame();
  private Pipeline pipeline;

  @BeforeEach
  void start() {
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder.resolve("state"));
    pipeline =
        Pipeline.start(
            game.catalog("keeper: {event: fed, repeat: always}"),
            settings.withPartitions(2),
            remark -> {});
    pipeline.awaitReady();
  }

  @AfterEach
  void stop() {
    pipeline.close();
    game.close();
  }

  @Test
  void throughResendsImportsAndErases() throws IOException {
    play(1, 6);
    assertFoldersAreWhole();

    play(1, 6);
    play(2, 12);
    assertFoldersAreWhole();

    Path history =
        Files.writeString(
            folder.resolve("old.jsonl"), LiveGame.fed("p1", 70) + "\n" + LiveGame.fed("p2", 71));
    laurel("send", history);
    game.awaitUnlocks(14);
    assertFoldersAreWhole();

    laurel("erase", "p1", "--reason", "asked", "--wait");
    play(1, 14);
    assertFoldersAreWhole();

    // An export that goes on from after the erase still knows of it.
    play(1, 14);
    game.feedNow("p1", 3);
    play(3, 20);
    assertFoldersAreWhole();
  }

  @Test
  void resendIsKnownWithoutTheStartOfTheLog() throws Exception {
    play(1, 6);
    laurel("export", "events", "--to", folder + "/events/", "--format", "jsonl");
    RecordsToDelete all = RecordsToDelete.beforeOffset(-1);
    String topic = game.topics.events();
    game.admin
        .deleteRecords(Map.of(new TopicPartition(topic, 0), all, new TopicPartition(topic, 1), all))
        .all()
        .get();

    play(1, 6);
    play(2, 12);

    assertThat(laurel("export", "events", "--to", folder + "/events/").err())
        .contains("Exported 6 new events");
  }

  /** One event of each of six players, and so many unlocks in all. */
  private void play(int number, int unlocks) {
    IntStream.range(0, 6).forEach(player -> game.feed("p" + player, number));
    game.flush();
    game.awaitUnlocks(unlocks);
  }

  private void assertFoldersAreWhole() throws IOException {
    for (String kind : List.of("events", "unlocks")) {
      laurel("export", kind, "--to", folder + "/" + kind + "/", "--format", "jsonl");
      var rows = new ArrayList<String>();
      try (Stream<Path> files = Files.list(folder.resolve(kind))) {
        for (Path file : files.filter(any -> any.toString().endsWith(".jsonl")).sorted().toList()) {
          rows.addAll(Files.readAllLines(file));
        }
      }
      assertThat(rows).isNotEmpty().isEqualTo(laurel("export", kind, "--to", "-").lines());
    }
  }

  private Cli laurel(Object... arguments) {
    Stream<String> always =
        Stream.of(
            "--game", game.topics.game(), "--bootstrap-server", TestBroker.bootstrapServers());
    Cli done = Cli.run(Stream.concat(Stream.of(arguments), always).toArray());
    assertThat(done.exitCode()).as(done.err()).isZero();
    return done;
  }
}
