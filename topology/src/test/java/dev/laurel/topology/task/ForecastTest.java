package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EndedPeriods;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.report.Forecast;
import dev.laurel.offline.report.Gains;
import dev.laurel.offline.snapshot.Snapshot;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan shows who gains, and whose progress falls. */
class ForecastTest {
  @TempDir Path scratch;

  private Forecast plan(SimulatedGame game, String... achievements) {
    Catalog next =
        Zoo.with(achievements)
            .after(game.settle().catalog(), Refolds.CHANGED)
            .deployedAt(game.now, EndedPeriods.UNPAID);
    try (Snapshot copy = game.snapshot(scratch);
        var gains = new Gains(Resources.ofThisProcess())) {
      copy.rehearse(next, gains::add, gains::before, gains::after);
      return gains.forecast();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true"})
  void narrowerRuleShowsWhoseProgressFallsAndByHowMuch(String keys) {
    var game = new SimulatedGame("meals: {event: fed, target: 50" + keys + "}");
    game.feed("ann", 7).feed("bob", 2).feedItem("fish", "ann", "cy");

    assertThat(
            plan(game, "meals: {event: fed, where: item == 'fish', target: 50" + keys + "}")
                .falls())
        .containsExactly(
            new Forecast.Fall(
                "meals",
                2,
                9L,
                List.of(
                    new Forecast.Loss("ann", List.of(), 8L, 1L),
                    new Forecast.Loss("bob", List.of(), 2L, 0L))));
  }

  @Test
  void unlockIsNoFallThoughCountingStopsThere() {
    var game = new SimulatedGame("meals: {event: fed, target: 50}").feed("ann", 7);
    Forecast forecast = plan(game, "meals: {event: fed, target: 5}");

    assertThat(forecast.total().unlocks()).isEqualTo(1);
    assertThat(forecast.falls()).isEmpty();
  }

  @Test
  void easierDailyForecastsNothingForEndedDays() {
    String daily = "daily: {event: fed, period: day, repeat: each, target: %d}";
    var game = new SimulatedGame(daily.formatted(9)).feed("ann", 3);
    game.now += 86_400_000;
    assertThat(plan(game, daily.formatted(2))).isEqualTo(Forecast.NOTHING);
  }
}
