package dev.laurel.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Events;
import dev.laurel.engine.Heard;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NegativeZeroTest {
  private static List<Unlock> unlocks(String keys, boolean indexed, double... ranges) {
    var heard = new Heard();
    var catalog =
        Catalogs.load(
            Catalogs.text(
                "a: {event: kill, " + keys + "}", "constants: {ZERO: -0.0, ZEROS: [-0.0]}"));
    var game = new Playthrough(catalog, heard, Events.PRESENT);
    if (!indexed) {
      game.explain(step -> {});
    }
    for (int i = 0; i < ranges.length; i++) {
      game.accept(Events.event("e" + i, "ann", "kill", Events.START, Map.of("range", ranges[i])));
    }
    return heard.unlocks();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "range == 0",
        "range == 0.0",
        "range == -0.0",
        "range >= 0",
        "range <= ZERO",
        "range in [0.0, 1.0]",
        "range in [0, 1]",
        "range in ZEROS",
        "!(range < 0)",
        "-range >= 0",
        "range * -1 == 0",
        "range / -2.0 in [0.0]",
        "string(-range) == string(0.0)",
        "range + double('-0.0') == 0"
      })
  void eitherZeroIsZeroThroughTheIndexAndWithout(String where) {
    for (boolean indexed : List.of(true, false)) {
      assertThat(unlocks("repeat: always, where: \"" + where + "\"", indexed, 0.0, -0.0))
          .hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"range", "-range", "string(range)", "string(range * -1.0)"})
  void bothZerosAreOneScopeKeyAndValue(String value) {
    assertThat(unlocks("target: 2, per: " + value, true, 0.0, -0.0)).hasSize(1);
    assertThat(unlocks("target: 2, by: " + value, true, 0.0, -0.0)).hasSize(1);
    assertThat(unlocks("target: 2, distinct: " + value, true, 0.0, -0.0)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"range", "-range", "ZERO"})
  void capturedZeroHasNoSign(String value) {
    assertThat(unlocks("repeat: always, capture: {it: " + value + "}", true, 0.0, -0.0))
        .extracting(unlock -> unlock.context().toString())
        .containsExactly("{it=0.0}", "{it=0.0}");
  }
}
