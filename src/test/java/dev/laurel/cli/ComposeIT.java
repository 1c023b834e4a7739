package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.http.AccessIT;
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
  void composeAcceptsTheFileOnlyWithKeys() throws Exception {
    Process config = config(AccessIT.KEYS);
    Process keyless = config(Map.of("LAUREL_ADMIN_KEY", ""));

    assertThat(new String(config.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactlyInAnyOrder(
            "kafka", "laurel-1", "laurel-2", "postgres", "ledger", "registry");
    assertThat(config.waitFor()).isZero();
    assertThat(new String(keyless.getInputStream().readAllBytes(), UTF_8)).contains("Put a key in");
    assertThat(keyless.waitFor()).isNotZero();
  }

  private static Process config(Map<String, String> variables) throws IOException {
    var compose =
        new ProcessBuilder("docker-compose", "--file", FILE.toString(), "config", "--services");
    compose.environment().put("COMPOSE_PROFILES", "ledger,registry");
    compose.environment().putAll(variables);
    return compose.redirectErrorStream(true).start();
  }

  @Test
  void itsTwoCommandLinesRunTheArenaTogether() throws Exception {
    try (var first = LaurelProcess.startWith(AccessIT.KEYS, commandLine("laurel-1"));
        var second = LaurelProcess.startWith(AccessIT.KEYS, commandLine("laurel-2"))) {
      first.awaitOutput("ready");
      second.awaitOutput("ready");

      Cli sent = onArena("send", "--wait", EVENTS);
      Cli unlocks = onArena("tail", "unlocks", "--from-beginning", "--exit", "--format", "csv");

      assertThat(sent.exitCode()).as(sent.err()).isZero();
      Cli replayed = Cli.run("replay", "--catalog", CATALOG, "--format", "csv", EVENTS);
      assertThat(ids(unlocks)).hasSize(8).containsExactlyInAnyOrderElementsOf(ids(replayed));

      String url = first.out().replaceFirst("(?s).*(http://\\S+).*", "$1");
      try (var rarity = LaurelProcess.startWith(AccessIT.KEYS, "rarity", "--url", url)) {
        assertThat(rarity.awaitExit()).as(rarity.err()).isZero();
      }
      assertThat(first.out() + first.err()).doesNotContain(AccessIT.KEYS.values());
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
      // The test's processes stay on loopback, where the containers have a network of their own.
      Object local = Map.of("0.0.0.0", "127.0.0.1", name, "localhost").get(word.toString());
      words.add(
          broker
              ? TestBroker.bootstrapServers()
              : local != null ? local : unmounted(word.toString(), service));
    }
    assertThat(words).contains(TestBroker.bootstrapServers());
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
