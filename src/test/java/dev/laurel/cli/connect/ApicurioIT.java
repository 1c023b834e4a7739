package dev.laurel.cli.connect;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.OtherProgram;
import dev.laurel.cli.StubRegistry;
import dev.laurel.cli.Zoo;
import dev.laurel.client.LaurelClient;
import dev.laurel.schemas.Event;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A real Apicurio registry, set up as in the compose file, and its own serdes. */
@Tag("full")
class ApicurioIT {
  private static final Path APICURIO = Path.of("../schemas/target/apicurio");

  @TempDir static Path folder;
  private static OtherProgram server;
  private static Zoo zoo;
  private static String url;
  private static URLClassLoader serdes;
  private static Serializer<Object> serializer;
  private static Deserializer<GenericRecord> deserializer;

  @BeforeAll
  static void start() throws Exception {
    int port = TestBroker.freePort();
    url = "http://127.0.0.1:" + port + "/apis/ccompat/v7";
    server = startServer(port);
    zoo = new Zoo(folder, "quickest: {event: fed, first: 1}");
    server.await(() -> isUp());
    zoo.start(url, null);

    var jars = new ArrayList<URL>();
    for (var jar : APICURIO.resolve("serdes").toFile().listFiles()) {
      jars.add(jar.toURI().toURL());
    }
    serdes = new URLClassLoader(jars.toArray(URL[]::new), ApicurioIT.class.getClassLoader());
    var settings =
        Map.of(
            "apicurio.registry.url",
            "http://127.0.0.1:" + port + "/apis/registry/v3",
            "apicurio.registry.auto-register",
            "true");
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(serdes);
    try {
      serializer = apicurios("AvroKafkaSerializer");
      serializer.configure(settings, false);
      deserializer = apicurios("AvroKafkaDeserializer");
      deserializer.configure(settings, false);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  private static boolean isUp() {
    try {
      return SchemaRegistry.in(Map.of(SchemaRegistry.URL, url)).find(1) != null;
    } catch (RegistryException starting) {
      return false;
    }
  }

  private static OtherProgram startServer(int port) throws IOException {
    Object node =
        new Load(LoadSettings.builder().build())
            .loadFromString(Files.readString(Path.of("../docker-compose.yml")));
    Map<?, ?> service =
        (Map<?, ?>) ((Map<?, ?>) ((Map<?, ?>) node).get("services")).get("registry");
    var environment = new HashMap<String, String>();
    ((Map<?, ?>) service.get("environment"))
        .forEach(
            (name, value) ->
                environment.put((String) name, value.toString().replace("/var/tmp", folder + "")));
    String version = service.get("image").toString().replaceAll(".*:", "");
    return OtherProgram.java(
        folder,
        environment,
        "-Dquarkus.http.host=127.0.0.1",
        "-Dquarkus.http.port=" + port,
        "-jar",
        APICURIO.resolve("server/apicurio-registry-app-" + version + "-runner.jar"));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T apicurios(String name) throws ReflectiveOperationException {
    return (T)
        serdes.loadClass("io.apicurio.registry.serde.avro." + name).getConstructor().newInstance();
  }

  @AfterAll
  static void stop() throws IOException {
    try (var process = server;
        var game = zoo;
        var writer = serializer;
        var reader = deserializer) {
      // Each is closed, even if the start failed halfway.
    }
  }

  private static List<GenericRecord> read(String topic) {
    return zoo.live.read(topic).stream()
        .map(record -> deserializer.deserialize(topic, record.headers(), record.value()))
        .toList();
  }

  @Test
  void itsDeserializerReadsEveryTopic() {
    try (var client =
        LaurelClient.builder(zoo.topics.game())
            .bootstrapServers(TestBroker.bootstrapServers())
            .kafkaSettings(Map.of(SchemaRegistry.URL, url))
            .connect()) {
      client.send("ann", "fed", Map.of("amount", "lots")).join();
    }
    zoo.run(LiveGame.fed("ann", 5) + "\n" + LiveGame.fed("ann", 6), "send", "--wait", "-");
    Topics topics = zoo.topics;
    patiently().until(() -> !zoo.rejects("ann").isEmpty());

    assertThat(read(topics.events()))
        .extracting(event -> event.get("type").toString())
        .contains("fed", "laurel.pointer", "laurel.tick", "laurel.result");
    assertThat(read(topics.unlocks()).toString())
        .contains("\"player\": \"ann\"", "\"reward\": {\"coins\": 5}");
    assertThat(read(topics.notices()).toString()).contains("PROGRESS");
    assertThat(read(topics.rejects()).toString()).contains("BAD_ATTRIBUTE");
  }

  @Test
  void eventsFromItsSerializerCount() {
    var event = new Event("e1", "bob", "fed", Instant.EPOCH, Map.of("amount", 10L));
    zoo.send("bob", serializer.serialize(zoo.topics.events(), event));

    zoo.awaitGlutton("bob");
  }

  @Test
  void gamesOwnTypeFromItsSerializerIsBridged() throws Exception {
    String topic = zoo.topics.game() + "-feedings";
    TestBroker.createTopic(topic, 1);
    Schema feeding =
        StubRegistry.schema(
            """
            {'type': 'record', 'name': 'Feeding', 'fields': [
              {'name': 'keeper', 'type': 'string'}, {'name': 'amount', 'type': 'int'},
              {'name': 'at', 'type': {'type': 'long', 'logicalType': 'timestamp-millis'}}]}""");
    var record =
        new GenericRecordBuilder(feeding)
            .set("keeper", "cyd")
            .set("amount", 5)
            .set("at", 9L)
            .build();
    zoo.send(new ProducerRecord<>(topic, serializer.serialize(topic, record)));
    zoo.send(new ProducerRecord<>(topic, serializer.serialize(topic, record)));
    zoo.send(new ProducerRecord<>(topic, StubRegistry.framed(999, feeding, record.toString())));

    String command = "send --wait --type fed --map player=keeper --map time=at --from-topic %s";
    Cli bridged =
        zoo.run(
            "", (Object[]) (command + " --schema-registry %s").formatted(topic, url).split(" "));

    assertThat(bridged.err()).contains("Sent 2 events", "has no schema 999");
    assertThat(zoo.gluttons()).contains("cyd");
  }
}
