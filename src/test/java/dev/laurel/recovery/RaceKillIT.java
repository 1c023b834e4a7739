package dev.laurel.recovery;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.cli.Realm;
import dev.laurel.engine.shuffle.Partitioner;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.task.Settlement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two instances in processes of their own, of which the one that holds the contest is killed. */
class RaceKillIT {
  private static final int MATCHES = 300;
  private static final int CROWD = 30_000;
  private static final String RULES =
      """
      achievements:
        realm-first: {event: kill, where: match != 'all', target: 3, first: 50}
        first-blood: {event: kill, where: match != 'all', per: match, repeat: each, first: 2}
        podium: {event: kill, where: match == 'all', per: match, rank: {close: ended, places: 1000000}}
      """;

  private final Map<String, LaurelProcess> running = new HashMap<>();
  @TempDir private Path folder;
  private Realm realm;

  @AfterEach
  void stop() throws IOException {
    for (LaurelProcess process : running.values()) {
      process.close();
    }
    realm.close();
  }

  @Test
  void killInARaceAndInAClosingChangesNoWinner() throws Exception {
    realm = new Realm(folder, RULES);
    start("a");
    start("b");
    for (LaurelProcess process : running.values()) {
      process.awaitOutput("ready");
    }
    patiently()
        .until(
            () ->
                members().stream().filter(m -> !m.assignment().topicPartitions().isEmpty()).count()
                    == 2);

    killInARace();
    realm.awaitSettled();
    killInAClosing();
    realm.awaitSettled();

    assertThat(realm.unlocks("realm-first")).hasSize(50);
    assertThat(realm.unlocks("first-blood")).hasSize(2 * MATCHES);
    assertThat(realm.unlocks("podium").stream().map(Unlock::getPlayer).distinct()).hasSize(CROWD);
    realm.assertThatItsExportReplaysToWhatWasPaid();
  }

  /** The ordered stage holds contributions that it has not released. The instance then restarts. */
  private void killInARace() throws IOException {
    String owner = ownerOf("realm-first", List.of());
    var random = new Random(1);
    Runnable round =
        () -> {
          for (int match = 0; match < MATCHES; match++) {
            realm.send("p" + random.nextInt(5_000), "kill", "m" + match, Instant.now());
          }
          realm.live.flush();
        };
    long before = realm.live.folded();
    round.run();
    patiently().until(() -> realm.live.folded() > before + MATCHES);
    round.run();
    running.remove(owner).close();
    IntStream.range(0, 15).forEach(unused -> round.run());
    start(owner).awaitOutput("ready");
  }

  /** Some of the places have been sent. The other instance has to take over. */
  private void killInAClosing() throws Exception {
    for (int player = 0; player < CROWD; player++) {
      realm.send("p" + player, "kill", "all", Instant.now());
    }
    realm.awaitSettled();
    String owner = ownerOf("podium", List.of("all"));
    long before = realm.appended();

    realm.send("referee", "ended", "all", Instant.now());
    patiently()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> realm.appended() > before + CROWD / 5);
    running.remove(owner).close();

    assertThat(realm.appended()).isLessThan(before + CROWD);
  }

  private String ownerOf(String achievement, List<String> scope) throws IOException {
    var routes = new Partitioner(Realm.PARTITIONS);
    var partition =
        new TopicPartition(
            Settlement.topic(realm.live.topics),
            routes.partition(realm.catalog.achievement(achievement), scope));
    String member =
        patiently()
            .until(
                () ->
                    members().stream()
                        .filter(m -> m.assignment().topicPartitions().contains(partition))
                        .findAny()
                        .flatMap(MemberDescription::groupInstanceId),
                Optional::isPresent)
            .orElseThrow();
    Path nameOfA = realm.folder.resolve("a/state").resolve(group() + ".member");
    return member.startsWith(Files.readString(nameOfA)) ? "a" : "b";
  }

  private Collection<MemberDescription> members() {
    return await(realm.live.admin.describeConsumerGroups(List.of(group())).all())
        .get(group())
        .members();
  }

  private String group() {
    return InternalNames.group(realm.live.topics.game());
  }

  private LaurelProcess start(String name) throws IOException {
    var process =
        LaurelProcess.start(
            "run",
            "--catalog",
            realm.catalogFile,
            "--data",
            realm.folder.resolve(name),
            "--http-port",
            0,
            "--threads",
            1,
            "--bootstrap-server",
            TestBroker.bootstrapServers());
    running.put(name, process);
    return process;
  }
}
