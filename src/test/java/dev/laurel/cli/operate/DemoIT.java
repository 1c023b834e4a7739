package dev.laurel.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.demo.Arena;
import dev.laurel.http.ApiClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemoIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void demoPaysWhatAReplayOfItsGameEarnsAndLeavesNothingBehind() throws Exception {
    List<JsonNode> earned = parse(replay(new Arena(7), 2));

    try (var demo = LaurelProcess.start("demo", "--seed", 7, "--matches", 2, "--format", "jsonl")) {
      assertThat(demo.awaitExit()).as(demo.err()).isZero();

      // A daily achievement's id holds the day, which can turn between the two runs.
      assertThat(lasting(parse(demo.out())))
          .hasSizeGreaterThan(5)
          .containsExactlyInAnyOrderElementsOf(lasting(earned));
      assertThat(parse(demo.out()))
          .extracting(unlock -> unlock.get("achievement").asText())
          .contains("first-blood", "mvp", "gem-rush");
      List<JsonNode> anns =
          parse(demo.out()).stream().filter(u -> u.get("player").asText().equals("ann")).toList();
      long coins = anns.stream().mapToLong(u -> u.at("/reward/coins").asLong()).sum();
      assertThat(demo.err())
          .contains(" 0 rejects, " + demo.out().lines().count() + " unlocks paid")
          .containsPattern("\nann +%d +\\d+ +%d ".formatted(anns.size(), coins));
      assertThat(demo.temporaryFolder()).isEmptyDirectory();
    }
  }

  @Test
  void demoThatIsInterruptedLeavesNothingBehind() throws Exception {
    try (var demo = LaurelProcess.start("demo", "--matches", 1000)) {
      demo.awaitOutput("hunter").stop();

      assertThat(demo.err()).endsWith("Stopped.\n");
      assertThat(demo.temporaryFolder()).isEmptyDirectory();
    }
  }

  @Test
  void servedDemoShowsItsGameInTheConsoleUntilItIsStopped() throws Exception {
    try (var demo = LaurelProcess.start("demo", "--serve", "--http-port", 0)) {
      String address = demo.awaitOutput("/\n").out().strip();
      var api = new ApiClient(address.substring(address.indexOf("http"), address.length() - 1));

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !api.json("/v1/unlocks").get("entries").isEmpty());
      assertThat(api.json("/v1/achievements").get("achievements"))
          .allMatch(achievement -> achievement.has("icon_url"));
      demo.stop();

      assertThat(demo.temporaryFolder()).isEmptyDirectory();
    }
  }

  @Test
  void optionThatWouldDoNothingIsRefused() {
    assertThat(Cli.run("demo", "--http-port", 0).err()).contains("--http-port needs --serve");
    assertThat(Cli.run("demo", "--serve", "--format", "csv").err()).contains("takes no --format");
  }

  private static String replay(Arena arena, int matches) throws IOException {
    var log = new StringBuilder();
    // Each event has an instant of its own, as in the demo: a race's tie goes by player id.
    Instant time = Instant.now().minusSeconds(1);
    for (int match = 0; match < matches; match++) {
      for (Arena.Fact fact : arena.nextMatch()) {
        var event = new HashMap<String, Object>(fact.attributes());
        event.putAll(Map.of("id", log.length(), "player", fact.player(), "type", fact.type()));
        time = time.plusMillis(1);
        event.put("time", time.toString());
        log.append(JSON.writeValueAsString(event)).append('\n');
      }
    }
    String catalog = "../examples/arena/catalog.yaml";
    return Cli.runWithInput(
            log.toString(), "replay", "--catalog", catalog, "--format", "jsonl", "-")
        .out();
  }

  private static List<JsonNode> parse(String lines) throws IOException {
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
  }

  private static List<String> lasting(List<JsonNode> unlocks) {
    return unlocks.stream()
        .filter(unlock -> !unlock.get("achievement").asText().equals("daily-win"))
        .map(unlock -> unlock.get("id").asText())
        .toList();
  }
}
