package dev.laurel.topology;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.fed;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.admin.Backpay;
import dev.laurel.admin.GameAdmin;
import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.setup.PipelineSettings;
import dev.laurel.topology.task.FoldObserver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineIT {
  private static final String KEEPER = "keeper: {event: fed, target: 2, reward: {coins: 100}}";
  private static final String RAISED = "keeper: {event: fed, target: 2, reward: {coins: 250}}";

  private final LiveGame game = new LiveGame();
  private final List<String> remarks = new CopyOnWriteArrayList<>();
  private final List<Pipeline> started = new CopyOnWriteArrayList<>();
  @TempDir private Path folder;

  @AfterEach
  void stop() {
    started.forEach(Pipeline::close);
    game.close();
  }

  @Test
  void topicsHaveTheirSettingsAndRetentionShortensOnlyTheEvents() throws Exception {
    TestBroker.createTopic(game.topics.unlocks(), 12);
    var settings = PipelineSettings.of(TestBroker.clientSettings(), folder);
    start(game.catalog(KEEPER), settings.withRetention(Duration.ofDays(90)));

    var topics = game.topics;
    assertThat(
            Stream.of(
                    topics.events(),
                    topics.unlocks(),
                    topics.reversals(),
                    topics.notices(),
                    topics.rejects(),
                    topics.commands())
                .map(t -> tuple(partitions(t), setting(t, "retention.ms"))))
        .containsExactly(
            tuple(12, "7776000000"),
            tuple(12, "-1"),
            tuple(12, "-1"),
            tuple(12, "2592000000"),
            tuple(12, "2592000000"),
            tuple(1, "-1"));
    assertThat(setting(topics.events(), "message.timestamp.type")).isEqualTo("LogAppendTime");
    assertThat(CommandLog.games(game.admin)).contains(topics.game());
  }

  @Test
  void jsonWithAnyKeyOrNoneCountsForItsPlayer() {
    start(game.catalog("keeper: {event: fed, target: 30}"), settings("a"));
    for (int number = 0; number < 30; number++) {
      game.send(number % 3 == 0 ? null : "key" + number, fed("ann", number));
      game.send("resent", fed("ann", number));
      game.send(null, "not an event");
    }

    assertThat(game.awaitUnlocks(1)).extracting(Unlock::getProgress).containsExactly(30L);
    patiently().until(() -> game.read(game.topics.rejects()).size() == 30);
  }

  @Test
  void instancesThatStartAtOnceAgreeOnCommandZeroAndShareTheWork() {
    Catalog catalog = game.catalog(KEEPER);
    List<Pipeline> both =
        Stream.of("a", "b")
            .map(
                name ->
                    CompletableFuture.supplyAsync(
                        () -> start(catalog, settings(name)), task -> new Thread(task).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    patiently().until(() -> both.get(0).tasks() == 2 && both.get(1).tasks() == 2);
    feedPlayers(1);
    patiently().until(() -> game.read(game.topics.notices()).size() == 40);

    both.get(0).close();
    feedPlayers(2);

    assertThat(game.awaitUnlocks(40)).extracting(Unlock::getId).hasSize(40).doesNotHaveDuplicates();
    assertThat(both.get(1).tasks()).isEqualTo(4);
    assertThat(game.commands()).hasSize(1);
    assertThat(remarks).isEmpty();
  }

  @Test
  void restartKeepsProgressWithItsFolderOrWithoutItOrTheGroupsOffsets() throws IOException {
    Catalog catalog = game.catalog("keeper: {event: fed, target: 2, repeat: always}");
    Pipeline first = start(catalog, settings("a"));
    game.send("ann", "not an event");
    Stream.of(1, 2, 3).forEach(number -> game.feed("ann", number));
    game.awaitUnlocks(1);
    first.close();

    Path stores = folder.resolve("a").resolve(InternalNames.group(catalog.game()));
    Path kept = Files.createFile(stores.resolve("kept"));
    assertThat(Path.of(stores + ".sighting")).exists();

    Pipeline second = start(catalog, settings("a"));
    assertThat(kept).as("the stores were not thrown away").exists();
    Stream.of(3, 4, 5).forEach(number -> game.feed("ann", number));
    game.awaitUnlocks(2);
    second.close();

    await(game.admin.deleteConsumerGroups(List.of(InternalNames.group(game.topics.game()))).all());
    start(catalog, settings("b"));
    game.feed("ann", 6);

    assertThat(game.awaitUnlocks(3)).extracting(Unlock::getEvent).containsExactly("e2", "e4", "e6");
    assertThat(game.read(game.topics.rejects())).hasSize(1);
  }

  @Test
  void stopWhoseLastCommitFailsLosesNoUnlock() {
    var unhurried = new HashMap<>(TestBroker.clientSettings());
    unhurried.put("main.consumer.session.timeout.ms", 60_000);
    unhurried.put("main.consumer.heartbeat.interval.ms", 20_000);
    var accepted = new AtomicInteger();
    Catalog catalog = game.catalog(KEEPER);
    Pipeline doomed =
        Pipeline.start(
            catalog,
            PipelineSettings.of(unhurried, folder.resolve("a"))
                .withPartitions(4)
                .withCommitInterval(Duration.ofMinutes(1)),
            remarks::add,
            new FoldObserver() {
              @Override
              public void accepted(
                  ConsumerRecord<byte[], byte[]> record,
                  Admission admission,
                  List<Outcome> outcomes) {
                accepted.incrementAndGet();
              }
            });
    started.add(doomed);
    doomed.awaitReady();
    game.feed("bob", 1);
    patiently().until(() -> accepted.get() == 1);
    game.feed("ann", 1);
    game.feed("ann", 2);
    patiently().until(() -> accepted.get() == 3);
    var everyone = new RemoveMembersFromConsumerGroupOptions();
    await(
        game.admin
            .removeMembersFromConsumerGroup(InternalNames.group(catalog.game()), everyone)
            .all());
    doomed.close();
    assertThat(game.read(game.topics.unlocks())).isEmpty();

    start(catalog, settings("a"));

    assertThat(game.awaitUnlocks(1)).extracting(Unlock::getPlayer).containsExactly("ann");
  }

  @Test
  void newWordingOfSeveralMegabytesTakesEffectAndTheOldFileRollsNothingBack() {
    String longer = RAISED + ("\n# " + "padding ".repeat(12)).repeat(25_000);
    start(game.catalog(KEEPER), settings("a")).close();
    try (var admin = GameAdmin.open(TestBroker.clientSettings(), game.topics, Map.of())) {
      admin.deploy(game.catalog(longer).files(), 0, new Author("mia", 0, ""), Backpay.USUAL);
    }
    start(game.catalog(KEEPER), settings("a"));
    game.feed("ann", 1);
    game.feed("ann", 2);

    assertThat(game.awaitUnlocks(1).get(0).getReward()).isEqualTo(Map.of("coins", 250L));
    assertThat(game.commands()).hasSize(2);
  }

  @Test
  void runningInstanceWritesThePointersOfADeadSender() {
    start(game.catalog(KEEPER), settings("a")).awaitReady();
    try (var log = new CommandLog(TestBroker.clientSettings(), game.topics)) {
      var stored = log.read();
      assertThat(
              log.append(
                  stored.nextDeploy(
                      game.catalog(RAISED).after(game.catalog(KEEPER), Refolds.CHANGED),
                      Author.UNKNOWN,
                      false)))
          .isTrue();
      assertThat(log.append(stored.nextBegin("a file", false))).isFalse();
    }
    patiently().until(() -> game.read(game.topics.events()).size() >= 8);
    game.feed("ann", 1);
    game.feed("ann", 2);

    assertThat(game.awaitUnlocks(1).get(0).getReward()).isEqualTo(Map.of("coins", 250L));
  }

  @Test
  void addedPartitionsStopARunningInstanceAndTheNextStart() {
    Pipeline running = start(game.catalog(KEEPER), settings("a"));
    running.awaitReady();
    var grown = Map.of(game.topics.events(), NewPartitions.increaseTo(5));
    await(game.admin.createPartitions(grown).all());

    String message = "has 5 partitions but began with 4";
    patiently()
        .untilAsserted(() -> assertThatThrownBy(running::check).hasMessageContaining(message));
    assertThatThrownBy(() -> start(game.catalog(KEEPER), settings("b")))
        .hasMessageContaining(message);
  }

  private void feedPlayers(int number) {
    for (int player = 0; player < 40; player++) {
      game.feed("p" + player, number);
    }
  }

  private PipelineSettings settings(String instance) {
    return PipelineSettings.of(TestBroker.clientSettings(), folder.resolve(instance))
        .withPartitions(4);
  }

  private Pipeline start(Catalog catalog, PipelineSettings settings) {
    Pipeline pipeline = Pipeline.start(catalog, settings, remarks::add);
    started.add(pipeline);
    return pipeline;
  }

  private int partitions(String topic) {
    var described = await(game.admin.describeTopics(List.of(topic)).allTopicNames());
    return described.get(topic).partitions().size();
  }

  private String setting(String topic, String name) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return await(game.admin.describeConfigs(List.of(resource)).all())
        .get(resource)
        .get(name)
        .value();
  }
}
