package dev.laurel.cli.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.OtherProgram;
import dev.laurel.cli.Zoo;
import dev.laurel.client.LaurelClient;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.LiveGame;
import dev.laurel.topology.setup.OutputEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples for Node.js and kcat, as they stand. */
@Tag("full")
class OtherLanguagesIT {
  private static final Path EXAMPLES = Path.of("../examples/clients");

  @TempDir static Path folder;
  private static Zoo zoo;

  @BeforeAll
  static void start() {
    zoo = new Zoo(folder, "archer: {event: kill, where: \"weapon == 'bow'\", reward: {keys: 1}}");
    zoo.start(null, OutputEncoding.JSON);
    abortUnlocks();
  }

  /** As an instance that crashed leaves them behind. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void abortUnlocks() {
    var settings = new HashMap<>(TestBroker.clientSettings());
    settings.put("transactional.id", zoo.topics.game() + "-crashed");
    try (var crashed =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      crashed.initTransactions();
      crashed.beginTransaction();
      for (int partition = 0; partition < Zoo.PARTITIONS; partition++) {
        String unlock = "{\"id\": \"u\", \"player\": \"ghost\"}";
        crashed.send(new ProducerRecord<>(zoo.topics.unlocks(), partition, "ghost", unlock));
      }
      crashed.flush();
      crashed.abortTransaction();
    }
  }

  @AfterAll
  static void stop() {
    zoo.close();
  }

  private static OtherProgram run(Object... command) throws IOException {
    var environment = Map.of("BROKER", TestBroker.bootstrapServers(), "GAME", zoo.topics.game());
    return OtherProgram.start(folder, environment, command);
  }

  private static List<Integer> partitionsOf(String player) {
    return zoo.live.read(zoo.topics.events()).stream()
        .filter(record -> record.key() != null && new String(record.key(), UTF_8).equals(player))
        .map(record -> record.partition())
        .distinct()
        .toList();
  }

  @Test
  void nodeSendsAnEventAndPaysOnlyCommittedUnlocks() throws Exception {
    run("node", EXAMPLES.resolve("node/send.js")).finish("");

    try (var consumer = run("node", EXAMPLES.resolve("node/unlocks.js"))) {
      consumer.await(() -> consumer.output().contains("ann earned archer { keys: 1 }"));
      assertThat(consumer.output()).doesNotContain("ghost");
    }
    assertThat(partitionsOf("ann")).containsExactly(Topics.partition("ann", Zoo.PARTITIONS));
  }

  @Test
  void kcatSendsEventsAndPrintsOnlyCommittedUnlocks() throws Exception {
    String player = playerWhomCrc32Misplaces("keeper");
    run(EXAMPLES.resolve("kcat/send.sh"), player)
        .finish(LiveGame.fed(player, 5) + "\n" + LiveGame.fed(player, 6) + "\n");
    zoo.awaitGlutton(player);

    assertThat(run(EXAMPLES.resolve("kcat/unlocks.sh"), "-e").finish(""))
        .contains("\"player\":\"" + player + "\"", "\"reward\":{\"coins\":5}")
        .doesNotContain("ghost");
    assertThat(partitionsOf(player)).containsExactly(Topics.partition(player, Zoo.PARTITIONS));
  }

  @Test
  void eventsFromKcatsOwnPartitionerAndFromJavaAreOnePlayers() throws Exception {
    String player = playerWhomCrc32Misplaces("visitor");
    String broker = TestBroker.bootstrapServers();
    try (var java = LaurelClient.builder(zoo.topics.game()).bootstrapServers(broker).connect()) {
      java.send(player, "fed", Map.of("amount", 4)).join();
    }
    run("kcat", "-P", "-b", broker, "-t", zoo.topics.events(), "-k", player)
        .finish(LiveGame.fed(player, 6));
    zoo.awaitGlutton(player);

    assertThat(partitionsOf(player)).hasSize(2);
    assertThat(zoo.live.awaitUnlocks(1))
        .filteredOn(unlock -> unlock.getPlayer().equals(player))
        .extracting(unlock -> unlock.getProgress())
        .containsExactly(10L);
  }

  @Test
  void manualShowsTheExamplesThemselves() throws IOException {
    String manual = Files.readString(Path.of("../docs/ecosystem.md"));
    for (String file :
        List.of("node/send.js", "node/unlocks.js", "kcat/send.sh", "kcat/unlocks.sh")) {
      assertThat(manual).contains(Files.readString(EXAMPLES.resolve(file)));
    }
  }

  private static String playerWhomCrc32Misplaces(String name) {
    var crc = new CRC32();
    crc.update(Topics.key(name));
    return crc.getValue() % Zoo.PARTITIONS == Topics.partition(name, Zoo.PARTITIONS)
        ? playerWhomCrc32Misplaces(name + "x")
        : name;
  }
}
