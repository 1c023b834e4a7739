package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class ComposeIT {
  private static final Path ROOT = Path.of("..");
  private static final Path FILE = ROOT.resolve("docker-compose.yml");
  private static final Path EVENTS = ROOT.resolve("examples/arena/events.jsonl");
  private static final Path CATALOG = ROOT.resolve("examples/arena/catalog.yaml");

  @TempDir Path volumes;

  @Test
  @Tag("full")
  void composeAcceptsTheFile() throws Exception {
    Process config =
        new ProcessBuilder("docker-compose", "--file", FILE.toString(), "config", "--services")
            .redirectErrorStream(true)
            .start();

    assertThat(new String(config.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactlyInAnyOrder("kafka", "laurel-1", "laurel-2");
    assertThat(config.waitFor()).isZero();
  }

  @Test
  void itsTwoCommandLinesRunTheArenaTogether() throws Exception {
    try (var first = LaurelProcess.start(commandLine("laurel-1"));
        var second = LaurelProcess.start(commandLine("laurel-2"))) {
      first.awaitOutput("ready");
      second.awaitOutput("ready");

      Cli sent = onArena("send", "--wait", EVENTS);
      Cli unlocks = onArena("tail", "unlocks", "--from-beginning", "--exit", "--format", "csv");

      assertThat(sent.exitCode()).as(sent.err()).isZero();
      Cli replayed = Cli.run("replay", "--catalog", CATALOG, "--format", "csv", EVENTS);
      assertThat(ids(unlocks)).hasSize(8).containsExactlyInAnyOrderElementsOf(ids(replayed));
    }
  }

  /** The service's command, with its mounts and its broker replaced by local ones. */
  private Object[] commandLine(String name) throws IOException {
    Map<?, ?> services = map(map(compose()).get("services"));
    Map<?, ?> service = map(services.get(name));
    Object advertised =
        map(map(services.get("kafka")).get("environment")).get("KAFKA_ADVERTISED_LISTENERS");
    var words = new ArrayList<Object>();
    for (Object word : (List<?>) service.get("command")) {
      boolean broker = advertised.toString().contains("://" + word + ",");
      words.add(broker ? TestBroker.bootstrapServers() : unmounted(word.toString(), service));
    }
    assertThat(words).contains(TestBroker.bootstrapServers());
    // Each container has a loopback of its own, and here both share one.
    words.addAll(List.of("--http-port", 0));
    return words.toArray();
  }

  private String unmounted(String word, Map<?, ?> service) {
    for (Object volume : (List<?>) service.get("volumes")) {
      String[] mount = volume.toString().split(":", -1);
      if (word.startsWith(mount[1])) {
        Path source = (mount[0].startsWith(".") ? ROOT : volumes).resolve(mount[0]);
        return source + word.substring(mount[1].length());
      }
    }
    assertThat(word).as("a path outside every volume").doesNotStartWith("/");
    return word;
  }

  private static Object compose() throws IOException {
    return new Load(LoadSettings.builder().build()).loadFromString(Files.readString(FILE));
  }

  private static Map<?, ?> map(Object node) {
    return (Map<?, ?>) node;
  }

  private static Cli onArena(Object... arguments) {
    var all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--bootstrap-server", TestBroker.bootstrapServers(), "--game", "arena"));
    return Cli.run(all.toArray());
  }

  private static List<String> ids(Cli csv) {
    return csv.out().lines().skip(1).map(row -> row.substring(0, row.indexOf(','))).toList();
  }
}
