package dev.laurel.cli.operate;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import dev.laurel.cli.ServedInstance;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.topology.LiveGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RarityIT {
  private static final List<String> WHOLE =
      List.of(
          "achievement,tier,name,holders,players,percent",
          "keeper,1,Keeper,60,60,100.0",
          "keeper,2,Head Keeper,20,60,33.3",
          "legend,1,legend,0,60,0.0");

  private final LiveGame game = new LiveGame();
  private final Catalog catalog =
      game.catalog(
          "keeper: {name: Keeper, event: fed, tiers: [1, {target: 2, name: Head Keeper}]}",
          "legend: {event: fed, target: 1000}");

  @TempDir private Path folder;

  @AfterEach
  void leave() {
    game.close();
  }

  @Test
  void bothInstancesGiveTheWholeCountAndSoDoesTheOneThatRemains() {
    try (var first = new ServedInstance(catalog, folder.resolve("first"))) {
      try (var second = new ServedInstance(catalog, folder.resolve("second"))) {
        awaitSharing(first, second);
        feedSixtyPlayers();

        patiently().untilAsserted(() -> assertThat(rarity(first).lines()).isEqualTo(WHOLE));
        assertThat(rarity(second).lines()).isEqualTo(WHOLE);
        assertThat(second.ask("standings", "keeper").err()).contains("No achievement of");
      }

      // With no patience, each moment of the rebalance shows.
      first.setPatience(Duration.ZERO);
      patiently()
          .pollInterval(Duration.ofMillis(1))
          .until(
              () -> {
                Cli answer = rarity(first);
                assertThat(answer.lines()).isEqualTo(answer.exitCode() == 0 ? WHOLE : List.of());
                return answer.exitCode() == 0;
              });
    }
  }

  @Test
  void instanceOnAnotherMachineIsNamedAsTheReasonForNoAnswer() {
    try (var here = new ServedInstance(catalog, folder.resolve("here"));
        var there = new ServedInstance(catalog, folder.resolve("there"), here.http.port())) {
      awaitSharing(here, there);
      here.setPatience(Duration.ofSeconds(1));

      Cli answer = rarity(here);

      assertThat(answer.err())
          .hasLineCount(1)
          .contains("of the 6 partitions did not answer", "different machines");
      assertThat(answer.out()).isEmpty();
      assertThat(answer.exitCode()).isEqualTo(1);
    }
  }

  private void feedSixtyPlayers() {
    for (int event = 0; event < 80; event++) {
      game.feed("player-" + event % 60, event);
    }
    game.flush();
  }

  private static void awaitSharing(ServedInstance one, ServedInstance other) {
    patiently().until(() -> one.pipeline.tasks() == 3 && other.pipeline.tasks() == 3);
  }

  private static Cli rarity(ServedInstance instance) {
    return instance.ask("rarity", "--format", "csv");
  }
}
