package dev.laurel.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180) // A `run` that is wrongly let through never returns.
class RunIT {
  private static final String KEEPER = "keeper: {event: fed, target: 2}";

  private final LiveGame game = new LiveGame();
  @TempDir private Path folder;
  private Path catalog;

  @BeforeEach
  void writeCatalog() throws IOException {
    catalog = Files.writeString(folder.resolve("game.yaml"), game.yaml(KEEPER));
  }

  @AfterEach
  void leave() {
    game.close();
  }

  @Test
  void embeddedBrokerKeepsTheGameAcrossRestartsAndItsFolderToItself() throws Exception {
    int port = TestBroker.freePort();
    try (var first = LaurelProcess.start(run("--kafka-port", port, "--partitions", 2))) {
      first.awaitOutput("ready: " + game.topics.events() + ", 2 partitions");
      String url = first.out().strip().replaceFirst(".*, queries at ", "");
      assertThat(Cli.run("rarity", "--url", url).err()).endsWith("has seen 0 players.\n");
      try (var admin =
          Admin.create(Map.<String, Object>of("bootstrap.servers", "127.0.0.1:" + port))) {
        var events = new ConfigResource(ConfigResource.Type.TOPIC, game.topics.events());
        var settings = admin.describeConfigs(List.of(events)).all().get().get(events);
        assertThat(settings.get("flush.messages").value()).isEqualTo("1");
      }

      assertOneLine(Cli.run(run("--kafka-port", 0)), 1, "Another Laurel is using");
      first.stop();
      assertThat(first.err()).isEmpty();
    }

    assertOneLine(Cli.run(run("--kafka-port", 0, "--partitions", 3)), 2, "2 partitions, not 3");
  }

  @Test
  void busyPortIsNamed() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = taken.getLocalPort();

      assertOneLine(Cli.run(run("--kafka-port", port)), 1, "port " + port);
      assertOneLine(Cli.run(run("--http-port", port)), 1, "HTTP on port " + port);
    }
  }

  @Test
  void unreachableBrokerIsNamed() {
    String nowhere = "127.0.0.1:" + TestBroker.freePort();

    assertOneLine(Cli.run(run("--bootstrap-server", nowhere)), 1, nowhere);
  }

  @ParameterizedTest
  @CsvSource({
    "--partitions, 0, from 1 to 1000",
    "--threads, 0, from 1 to 256",
    "--commit-interval, 100, no length of time",
    "--commit-interval, forever, from 10ms to 1m",
    "--retention, 30m, at least 1h",
    "--http-port, -1, from 0 to 65535",
    "--kafka-port, 70000, from 0 to 65535"
  })
  void badOptionSaysWhatIsAllowed(String option, String value, String expected) {
    assertOneLine(Cli.run(run(option, value)), 2, expected);
  }

  private Object[] run(Object... more) {
    var common = Stream.<Object>of("run", "--catalog", catalog, "--data", folder.resolve("data"));
    boolean portGiven = List.of(more).contains("--http-port");
    var port = portGiven ? Stream.empty() : Stream.<Object>of("--http-port", 0);
    return Stream.of(common, port, Stream.of(more)).flatMap(words -> words).toArray();
  }

  private static void assertOneLine(Cli result, int exitCode, String expected) {
    assertThat(result.err().lines()).singleElement().asString().contains(expected);
    assertThat(result.exitCode()).isEqualTo(exitCode);
    assertThat(result.out()).isEmpty();
  }
}
