package dev.laurel.engine.fold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Game;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeftOutCapturesTest {
  private static final String ESSAY = "constants: {essay: %s}".formatted("x".repeat(100_001));

  @Test
  void manyUnlocksOfOneEventGiveFewReports() {
    var game =
        Game.play("a: {event: kill, sum: damage, repeat: always, capture: {large: essay}}", ESSAY);

    game.ann("kill 1s damage: 15");

    assertThat(game.unlocks()).hasSize(15);
    assertThat(game.problems()).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"target: 1", "first: 1", "rank: {close: died}"})
  void captureThatDoesNotFitIsNamedInTheUnlockAndReported(String keys) {
    var game =
        Game.play(
            "a: {event: kill, %s, capture: {small: holder, large: essay}}".formatted(keys), ESSAY);

    game.ann("kill 1s", "died 2s").finish();

    assertThat(game.heard().unlocks())
        .singleElement()
        .returns(
            Map.of("small", "ann", "laurel.left_out", List.of("large")),
            unlock -> unlock.context());
    assertThat(game.heard().problems())
        .singleElement()
        .satisfies(problem -> assertThat(problem.detail()).contains("`a`", "[large]"));
  }
}
