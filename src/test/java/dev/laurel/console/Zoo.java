package dev.laurel.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.http.ApiClient;
import dev.laurel.http.Wire;
import dev.laurel.http.access.Binding;
import dev.laurel.http.access.Environment;
import dev.laurel.http.access.Keys;
import dev.laurel.server.InstanceServer;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A running game with keys, for the browser tests to look at. */
final class Zoo implements AutoCloseable {
  static final String INGEST_KEY = "the-ingest-key-of-the-zoo";
  static final String READ_KEY = "the-read-key-of-the-zoo";
  static final String ADMIN_KEY = "the-admin-key-of-the-zoo";

  private final InstanceServer serving;
  private final Pipeline pipeline;

  Zoo(Path state) {
    var variables =
        Map.of(
            "LAUREL_INGEST_KEY", INGEST_KEY,
            "LAUREL_READ_KEY", READ_KEY,
            "LAUREL_ADMIN_KEY", ADMIN_KEY);
    Keys keys = Keys.in(new Environment(variables));
    serving =
        new InstanceServer(
            new Binding(InetAddress.getLoopbackAddress(), 0, null, keys), System.err::println);
    var settings = PipelineSettings.of(TestBroker.clientSettings(), state).withPartitions(2);
    pipeline = serving.start(catalog(TestBroker.newGame()), settings);
  }

  private static Catalog catalog(String game) {
    List<CatalogFile> files = CatalogFiles.read(Path.of("test/resources/console"));
    return Catalog.load(
        files.stream()
            .map(f -> new CatalogFile(f.name(), f.text().replace("game: GAME", "game: " + game)))
            .toList());
  }

  String url() {
    return serving.server().url();
  }

  /** Posts an event as a game server does. */
  void post(String player, String type, Map<String, ?> attributes) {
    var event = new HashMap<String, Object>(attributes);
    event.putAll(Map.of("player", player, "type", type, "time", Instant.now().toString()));
    event.putIfAbsent("id", UUID.randomUUID().toString());
    var answer =
        new ApiClient(url())
            .post("/v1/events", Wire.bytes(event), "Authorization", "Bearer " + INGEST_KEY);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
  }

  @Override
  public void close() {
    pipeline.close();
    serving.close();
  }
}
