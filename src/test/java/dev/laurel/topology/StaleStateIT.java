package dev.laurel.topology;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.admin.GameAdmin;
import dev.laurel.broker.TestBroker;
import dev.laurel.log.command.Author;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.internals.RestoreConsumer;
import dev.laurel.topology.setup.PipelineSettings;
import dev.laurel.topology.store.StoreFreshness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stores that were away while their changelog was compacted. */
class StaleStateIT {
  @AutoClose private final LiveGame game = new LiveGame();
  private final List<String> said = new CopyOnWriteArrayList<>();
  @TempDir private Path folder;

  @Test
  void erasedPlayerStaysErasedInAFolderThatMissedTheTombstone() throws IOException {
    try (var a = start("a")) {
      play("ann", 1);
      play("ann", 2);
      play("bob", 1);
      play("bob", 2);
      play("bob", 3);
      game.awaitUnlocks(1);
    }
    try (var b = start("b");
        var admin = GameAdmin.open(TestBroker.clientSettings(), game.topics, Map.of())) {
      admin.erase(List.of("ann"), new Author("support", 0, ""));
      patiently().until(this::hasTombstone);
      compactEagerly();
      var number = new AtomicLong();
      patiently()
          .until(
              () -> {
                play("passer-by-" + number.incrementAndGet(), 1);
                return !hasTombstone();
              });
    }
    // Or the folder would be emptied by luck, whenever compaction takes the commit noted there.
    Files.delete(folder.resolve("a/" + InternalNames.group(game.topics.game()) + ".sighting"));

    try (var a = start("a")) {
      play("ann", 3);
      play("cat", 1);
      play("cat", 2);
      play("cat", 3);
      patiently().until(() -> winners().contains("cat"));
    }

    assertThat(winners()).containsExactly("bob", "cat");
    assertThat(said).singleElement().asString().contains(game.changelog(), "restored anew");
  }

  @Test
  void folderThatLacksNothingOrOnlyRecentRecordsIsKept() {
    int played = 0;
    for (String instance : List.of("a", "b", "a")) {
      try (var pipeline = start(instance)) {
        for (int number = 1; number <= 3; number++) {
          play("player-" + played, number);
        }
        game.awaitUnlocks(++played);
      }
    }
    compactEagerly();
    start("a").close();

    assertThat(said).isEmpty();
  }

  @Test
  void standbyThatWasSuspendedForDaysStartsOverButOneThatKeptUpDoesNot() throws Exception {
    var changelog = new TopicPartition(game.topics.events(), 0);
    TestBroker.createTopic(changelog.topic(), 1);
    var now = new AtomicLong(System.currentTimeMillis());
    var freshness = new StoreFreshness(game.admin);
    try (var standby =
        new RestoreConsumer(TestBroker.clientSettings(), freshness, now::get, said::add)) {
      standby.assign(List.of(changelog));
      standby.seekToBeginning(List.of(changelog));
      now.addAndGet(Duration.ofDays(3).toMillis());
      standby.poll(Duration.ZERO);
      play("ann", 1);
      game.flush();
      patiently().until(() -> !standby.poll(Duration.ofMillis(50)).isEmpty());

      play("ann", 2);
      play("ann", 3);
      game.flush();
      now.addAndGet(Duration.ofDays(3).toMillis());

      assertThatThrownBy(() -> standby.poll(Duration.ofSeconds(1)))
          .isInstanceOf(OffsetOutOfRangeException.class);
    }
  }

  private void play(String player, int number) {
    game.send(
        player,
        "{\"id\": \"e%d\", \"player\": \"%s\", \"type\": \"fed\", \"time\": %d}"
            .formatted(number, player, System.currentTimeMillis()));
  }

  private List<String> winners() {
    return game.awaitUnlocks(0).stream().map(Unlock::getPlayer).toList();
  }

  private boolean hasTombstone() {
    return game.read(game.changelog()).stream()
        .anyMatch(
            record -> record.value() == null && new String(record.key(), UTF_8).contains("ann"));
  }

  private void compactEagerly() {
    var changes =
        Map.of("delete.retention.ms", "1", "segment.ms", "100", "min.cleanable.dirty.ratio", "0")
            .entrySet()
            .stream()
            .map(one -> new ConfigEntry(one.getKey(), one.getValue()))
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
            .toList();
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, game.changelog());
    await(game.admin.incrementalAlterConfigs(Map.of(topic, changes)).all());
  }

  private Pipeline start(String instance) {
    var settings =
        PipelineSettings.of(TestBroker.clientSettings(), folder.resolve(instance))
            .withPartitions(1);
    var pipeline =
        Pipeline.start(game.catalog("keeper: {event: fed, target: 3}"), settings, said::add);
    pipeline.awaitReady();
    return pipeline;
  }
}
