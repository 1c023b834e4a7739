package dev.laurel.recovery;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Realm;
import dev.laurel.engine.shuffle.Partitioner;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.task.Settlement;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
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

  @TempDir private Path folder;
  private Realm realm;
  private TwoInstances instances;

  @AfterEach
  void stop() throws IOException {
    instances.close();
    realm.close();
  }

  @Test
  void killInARaceAndInAClosingChangesNoWinner() throws Exception {
    realm = new Realm(folder, RULES);
    instances =
        new TwoInstances(realm.live, realm.folder, Map.of(), "--catalog=" + realm.catalogFile);
    instances.startBoth();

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
    instances.kill(owner);
    IntStream.range(0, 15).forEach(unused -> round.run());
    instances.start(owner).awaitOutput("ready");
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
    instances.kill(owner);

    assertThat(realm.appended()).isLessThan(before + CROWD);
  }

  private String ownerOf(String achievement, List<String> scope) throws IOException {
    var routes = new Partitioner(Realm.PARTITIONS);
    var partition =
        new TopicPartition(
            Settlement.topic(realm.live.topics),
            routes.partition(realm.catalog.achievement(achievement), scope));
    return instances.ownerOf(partition);
  }
}
