package dev.laurel.cli.connect;

import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.StubRegistry;
import dev.laurel.cli.Zoo;
import dev.laurel.log.decode.EventDecoder;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code send --from-topic}. */
class BridgeIT {
  private static final String KEEPER =
      "{'type': 'record', 'name': 'Keeper', 'fields': [{'name': 'name', 'type': 'string'}]}";
  private static final String FED =
      """
      {'type': 'record', 'name': 'fed', 'fields': [
        {'name': 'by', 'type': %s}, {'name': 'amount', 'type': ['null', 'int']}]}""";

  @TempDir static Path folder;
  private static Zoo zoo;

  private final String topic = TestBroker.newGame() + "-telemetry";

  @BeforeAll
  static void start() {
    zoo = new Zoo(folder).start(null, null);
  }

  @AfterAll
  static void stop() {
    zoo.close();
  }

  @BeforeEach
  void createTopic() throws Exception {
    TestBroker.createTopic(topic, 2);
  }

  private void put(int partition, String key, String json) {
    put(partition, key, json.replace('\'', '"').getBytes(UTF_8));
  }

  private void put(int partition, String key, byte[] value) {
    zoo.send(new ProducerRecord<>(topic, partition, Topics.key(key), value));
  }

  private Cli bridge(String options) {
    Stream<String> words = Stream.of(options.split(" "));
    return zoo.run("", Stream.concat(Stream.of("send", "--from-topic", topic), words).toArray());
  }

  private static List<String> idsOf(String player) {
    var decoder = new EventDecoder();
    return zoo.live.read(zoo.topics.events()).stream()
        .map(record -> decoder.decode(record.value()))
        .filter(event -> event.player().equals(player))
        .map(event -> event.id())
        .toList();
  }

  @Test
  void jsonIsMappedResumedAndCountsOnceWhenReadAgain() {
    String options = "--wait --type fed --map player=kafka.key --map time=meta.at";
    String fed = "{'meta': {'at': '2027-01-03 10:00'}, 'amount': 3}";
    put(0, "ann", fed);
    put(0, "ann", "{'amount': 3");
    put(0, "ann", (byte[]) null);
    put(1, "ann", fed);

    Cli first = bridge(options);
    assertThat(first.err()).contains(topic + "-0:1: rejected", "Sent 2 events", "1 reject");
    assertThat(first.exitCode()).isEqualTo(3);

    put(1, "ann", "{'id': 'own', 'meta': {'at': 1700000000}, 'amount': 3}");
    Cli resumed = bridge(options);
    assertThat(resumed.err()).contains("Sent 1 event ");
    assertThat(resumed.exitCode()).isZero();
    assertThat(idsOf("ann")).containsExactlyInAnyOrder(topic + "-0:0", topic + "-1:0", "own");

    assertThat(bridge(options + " --from-beginning").err()).contains("Sent 3 events");
    assertThat(zoo.gluttons()).doesNotContain("ann");

    put(0, "ann", fed);
    bridge(options);
    assertThat(zoo.gluttons()).containsOnlyOnce("ann");
  }

  @Test
  void registeredAvroWaitsForItsRegistryAndLosesNothing() throws IOException {
    Schema whole = StubRegistry.schema(FED.formatted(KEEPER));
    String options = "--wait --map type=avro.name --map player=by.name --map time=kafka.timestamp";
    put(0, "k", StubRegistry.framed(7, whole, "{'by': {'name': 'bob'}, 'amount': {'int': 9}}"));
    put(0, "k", StubRegistry.framed(7, whole, "{'by': {'name': 'bob'}, 'amount': null}"));
    try (var registry = new StubRegistry()) {
      registry.put("/subjects/keeper/versions/2", Map.of("schema", KEEPER.replace('\'', '"')));
      registry.put(
          "/schemas/ids/7",
          Map.of(
              "schema",
              FED.formatted("'Keeper'").replace('\'', '"'),
              "references",
              List.of(Map.of("name", "Keeper", "subject", "keeper", "version", 2))));

      Cli without = bridge(options);
      assertThat(without.err()).contains("Add --schema-registry");
      assertThat(without.exitCode()).isEqualTo(2);

      registry.failWith(502);
      var running =
          CompletableFuture.supplyAsync(
              () -> bridge(options + " --schema-registry " + registry.url()),
              task -> new Thread(task).start());
      patiently().until(() -> registry.failedRequests.get() > 0);
      registry.failWith(0);

      assertThat(running.join().err()).contains("502", "Sent 2 events", "0 rejects");
      assertThat(zoo.gluttons()).contains("bob");
    }
  }

  @Test
  void mistakesAreNamed() {
    assertThat(zoo.run("", "send").err()).contains("either files");
    assertThat(zoo.run("", "send", "--exit", "-").err()).contains("go with --from-topic");
    assertThat(zoo.run("", "send", "--from-topic", "nothing").err()).contains("no topic nothing");
    assertThat(zoo.run("", "send", "--from-topic", zoo.topics.events()).err())
        .contains("where the events go");
  }
}
