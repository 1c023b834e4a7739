package dev.laurel.cli.connect;

import static dev.laurel.cli.StubRegistry.framed;
import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.StubRegistry;
import dev.laurel.cli.Zoo;
import dev.laurel.log.command.Command;
import dev.laurel.rewards.On;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.setup.OutputEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game with a schema registry, and one with JSON output. */
class RegistryIT {
  private static final Schema FLAT =
      StubRegistry.schema(
          """
          {'type': 'record', 'name': 'Fed', 'fields': [
            {'name': 'player', 'type': 'string'}, {'name': 'id', 'type': 'string'},
            {'name': 'type', 'type': 'string'}, {'name': 'amount', 'type': 'int'},
            {'name': 'time', 'type': {'type': 'long', 'logicalType': 'timestamp-micros'}}]}""");

  @TempDir static Path folder;
  private static StubRegistry registry;
  private static Zoo zoo;

  @BeforeAll
  static void start() throws IOException {
    registry = new StubRegistry();
    zoo = new Zoo(folder, "quickest: {event: fed, where: amount == 99, first: 1}");
    zoo.start(registry.url(), null);
  }

  @AfterAll
  static void stop() {
    zoo.close();
    registry.close();
    assertThat(zoo.remarks).noneMatch(remark -> remark.matches(".*(Going back|s3cr).*"));
  }

  private static byte[] flat(int id, String player) throws IOException {
    String json =
        "{'player': '%s', 'id': 'e1', 'type': 'fed', 'amount': 10, 'time': 1700000000000}";
    return framed(id, FLAT, json.formatted(player));
  }

  private static String json(String player, int amount) {
    return "{\"id\":\"j%d\",\"player\":\"%s\",\"type\":\"fed\",\"time\":\"%s\",\"amount\":%d}\n"
        .formatted(amount, player, Instant.now(), amount);
  }

  private static String exported(Zoo game, Object... options) throws IOException {
    Path file = Files.createTempDirectory(folder, "export").resolve("events.jsonl");
    var command = new ArrayList<Object>(List.of("export", "events", "--to", file));
    command.addAll(List.of(options));
    Cli export = game.run("", command.toArray());
    assertThat(export.exitCode()).as(export.err()).isIn(0, 3);
    return Files.readString(file);
  }

  @Test
  void allThatLaurelWritesHasAnIdAndItsReadersNeedNoRegistry() throws IOException {
    Cli sent = zoo.run(json("ann", 5) + json("ann", 99), "send", "--wait", "-");
    zoo.send("ann", new byte[] {0, 1});
    patiently().until(() -> !zoo.rejects("ann").isEmpty());

    assertThat(sent.exitCode()).as(sent.err()).isZero();
    Topics topics = zoo.topics;
    for (String topic :
        List.of(topics.events(), topics.unlocks(), topics.notices(), topics.rejects())) {
      assertThat(zoo.live.read(topic)).isNotEmpty().allMatch(record -> record.value()[0] == 0);
    }
    assertThat(zoo.out("tail", "unlocks", "--from-beginning", "--exit", "--player", "ann"))
        .contains("glutton", "quickest");
    assertThat(zoo.out("tail", "notices", "--from-beginning", "--exit")).contains("progress");
    assertThat(exported(zoo)).contains("\"j99\"");
    assertThat(paid(zoo, "ann")).contains("glutton");
  }

  @Test
  void registryThatIsDownHoldsOnePartitionAndRejectsNothing() throws Exception {
    String waiting = "bob";
    String elsewhere = "eve";
    assertThat(Topics.partition(waiting, Zoo.PARTITIONS))
        .isNotEqualTo(Topics.partition(elsewhere, Zoo.PARTITIONS));
    registry.put(50, FLAT);
    registry.failWith(503);
    try {
      zoo.send(waiting, flat(50, waiting));
      patiently().until(() -> zoo.remarks.stream().anyMatch(remark -> remark.contains("503")));
      // A proxy's 404 is not the registry's word that it lacks the id.
      registry.failWith(404);
      int asked = registry.failedRequests.get();
      zoo.run(json(elsewhere, 10), "send", "-");
      zoo.awaitGlutton(elsewhere);
      patiently().until(() -> registry.failedRequests.get() > asked);

      assertThat(zoo.gluttons()).doesNotContain(waiting);
    } finally {
      registry.failWith(0);
    }
    zoo.awaitGlutton(waiting);
    assertThat(zoo.rejects(waiting)).isEmpty();
  }

  @Test
  void backfillReadsRecordsAsTheyWereFirstReadThoughTheRegistryHasChanged() throws Exception {
    registry.put(90, FLAT);
    zoo.send("fay", flat(90, "fay"));
    zoo.send("gus", flat(91, "gus"));
    zoo.awaitGlutton("fay");
    patiently().until(() -> !zoo.rejects("gus").isEmpty());
    registry.put(91, FLAT);
    String late =
        "late: {event: fed, where: \"holder in ['fay', 'gus']\", sum: amount, target: 10}";

    zoo.out("deploy", zoo.draft(late), "--yes", "--wait", "--no-forecast");

    assertThat(
            zoo.out(
                "tail",
                "unlocks",
                "--from-beginning",
                "--exit",
                "--achievement=late",
                "--format=jsonl"))
        .contains("fay", "backfill")
        .doesNotContain("gus");
  }

  @Test
  void recordWithAnUnknownIdStaysRejectedOnceTheRegistryLearnsIt() throws Exception {
    zoo.send("cyd", flat(60, "cyd"));
    patiently().until(() -> !zoo.rejects("cyd").isEmpty());
    registry.put(60, FLAT);

    assertThat(zoo.rejects("cyd").get(0).getDetail()).contains("has no schema 60");
    assertThat(exported(zoo, "--schema-registry", registry.url())).doesNotContain("cyd");
  }

  @Test
  void serdeWithARegistryWritesItsIdAndChecksWhatItReads() throws IOException {
    var settings = Map.of(SchemaRegistry.URL, registry.url());
    var event = new Event("e1", "dan", "fed", Instant.EPOCH, Map.of("amount", 10L));
    registry.put(70, FLAT);
    try (var serde = new EventSerde()) {
      serde.configure(settings, false);
      byte[] value = serde.serialize(zoo.topics.events(), event);
      zoo.send("dan", value);
      zoo.awaitGlutton("dan");

      assertThat(value).isEqualTo(EventSerde.forTopic(settings, zoo.topics.events()).encode(event));
      assertThat(serde.decode(value)).isEqualTo(event);
      assertThatThrownBy(() -> serde.decode(flat(70, "dan")))
          .isInstanceOf(SerializationException.class)
          .hasMessageContaining("schema 70 is not");
      serde.configure(
          Map.of(SchemaRegistry.URL, "http://127.0.0.1:" + TestBroker.freePort()), false);
      assertThatThrownBy(() -> serde.decode(flat(71, "dan"))).isInstanceOf(RegistryException.class);
    }
  }

  @Test
  void instanceWithoutTheOptionsKeepsTheEncodingAndWaitsAtANewId() throws Exception {
    registry.put(80, FLAT);
    try (var game = new Zoo(folder).start(registry.url(), OutputEncoding.JSON).start(null, null)) {
      game.run(json("ann", 10), "send", "-");
      game.awaitGlutton("ann");
      game.send("bob", flat(80, "bob"));
      patiently().until(() -> game.remarks.stream().anyMatch(line -> line.startsWith("Restart")));

      assertThat(game.gluttons()).containsExactly("ann");
      // A reader that is ahead of the pipeline puts the verdict in the log itself.
      assertThat(exported(game, "--schema-registry", registry.url())).contains("bob");
      game.awaitGlutton("bob");
      assertThat(game.rejects("bob")).isEmpty();
      assertThat(game.live.read(game.topics.unlocks()))
          .allMatch(record -> new String(record.value(), UTF_8).contains("\"coins\":5"));
      assertThat(game.out("tail", "unlocks", "--from-beginning", "--exit")).contains("ann", "bob");
      assertThat(paid(game, "bob")).containsExactly("glutton");
    }
  }

  @Test
  void gameWithoutARegistryRejectsItsFormatAndSaysSoInTheLog() throws Exception {
    try (var game = new Zoo(folder).start(null, null)) {
      game.send("ann", flat(1, "ann"));
      game.run(json("ann", 10), "send", "--schema-registry", registry.url(), "-");
      game.awaitGlutton("ann");

      assertThat(game.rejects("ann").get(0).getDetail()).contains("--schema-registry");
      assertThat(game.live.commands()).last().isInstanceOf(Command.RefuseSchema.class);
      assertThat(game.live.read(game.topics.unlocks()))
          .allMatch(record -> Encoding.isSingleObject(record.value()));
    }
  }

  @Test
  void wrongAddressOrLoginIsNamedWithoutThePassword() {
    Cli malformed = zoo.run("", "tail", "unlocks", "--schema-registry", "u:s3cr@127.0.0.1");

    assertThat(malformed.exitCode()).isEqualTo(2);
    assertThat(malformed.err()).hasLineCount(1).contains("one URL").doesNotContain("s3cr");
    try (var game = new Zoo(folder)) {
      assertThatThrownBy(() -> game.start(registry.url().replace("%2F", ""), null))
          .hasMessageContaining("403")
          .hasMessageNotContaining("s3cr");
    }
  }

  private static List<String> paid(Zoo game, String player) {
    var paid = new CopyOnWriteArrayList<String>();
    try (var rewards =
        RewardConsumer.builder(game.topics.game(), game.topics.game() + "-shop")
            .bootstrapServers(TestBroker.bootstrapServers())
            .subscribe(
                On.unlock(unlock -> unlock.getPlayer().equals(player))
                    .call(unlock -> paid.add(unlock.getAchievement())))
            .start()) {
      patiently().until(() -> paid.contains("glutton"));
    }
    return paid;
  }
}
