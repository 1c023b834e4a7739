package dev.laurel.recovery;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laurel.broker.TestBroker;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.cli.ServedInstance;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.http.ApiClient;
import dev.laurel.http.StreamClient;
import dev.laurel.topology.LiveGame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadKillIT {
  private static final int PLAYERS = 48;

  @TempDir private Path folder;

  @Test
  void everyPlayerReadsTheSameFromBothInstancesAndFromTheOneThatSurvives() throws Exception {
    try (var game = new LiveGame()) {
      String yaml = game.yaml("keeper: {event: fed, tiers: [1, 3, 50], points: 2}");
      Path file = Files.writeString(folder.resolve("game.yaml"), yaml);
      try (var survivor =
              new ServedInstance(Catalog.load(CatalogFiles.read(file)), folder.resolve("a"));
          var doomed = start(file)) {
        var here = new ApiClient(survivor.http.url());
        var there = new ApiClient(doomed.awaitOutput("ready").out().strip().replaceAll(".* ", ""));
        patiently().until(() -> survivor.pipeline.tasks() == ServedInstance.PARTITIONS / 2);
        int events = 0;
        for (int player = 0; player < PLAYERS; player++) {
          for (int meal = 0; meal <= player % 5; meal++) {
            game.feed("p" + player, events++);
          }
        }
        List<Integer> meals = IntStream.range(0, PLAYERS).mapToObj(p -> 1 + p % 5).toList();
        patiently().until(() -> progress(accounts(here)).equals(meals));

        List<JsonNode> before = accounts(here);
        assertThat(accounts(there)).isEqualTo(before);

        try (var stream = new StreamClient(here, "/v1/players/p0/stream?after=0")) {
          doomed.kill();

          // Asked at once: each answer waits for the partition, and none is an empty account.
          assertThat(accounts(here)).isEqualTo(before);
          game.feed("p0", events);
          game.feed("p0", events + 1);
          assertThat(stream.await(3).stream().map(entry -> entry.get("sequence").asInt()))
              .startsWith(1, 2, 3);
        }
      }
    }
  }

  private LaurelProcess start(Path catalog) throws Exception {
    return LaurelProcess.start(
        "run",
        "--catalog=" + catalog,
        "--data=" + folder.resolve("b"),
        "--http-port=0",
        "--threads=1",
        "--bootstrap-server=" + TestBroker.bootstrapServers());
  }

  /**
   * Each player's page with its log. Rarity is left out, as each instance's may be a second old.
   */
  private static List<JsonNode> accounts(ApiClient api) {
    return IntStream.range(0, PLAYERS)
        .<JsonNode>mapToObj(
            player -> {
              var page = (ObjectNode) api.json("/v1/players/p" + player + "/achievements");
              ((ObjectNode) page.at("/achievements/0")).remove("rarity");
              return page.set("log", api.json("/v1/players/p" + player + "/log"));
            })
        .toList();
  }

  private static List<Integer> progress(List<JsonNode> accounts) {
    return accounts.stream().map(page -> page.at("/achievements/0/progress").asInt()).toList();
  }
}
