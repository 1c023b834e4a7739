package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.fold.Amendment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A grant leaves the same payment under its scope's name as 0.1.0's fold did. */
class SignedZeroScopesTest {
  private static SimulatedGame paidIn(String scope, String keys) {
    return new SimulatedGame("still: {event: fed, repeat: each, " + keys + "}")
        .amend(Amendment.grant("ann", "", "still", 1, List.of(scope)))
        .settle();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true", ", first: 5"})
  void scopeThatWasPaidWithItsSignIsNotPaidAgainWithout(String ordered) {
    var game = paidIn("at -0.0", "per: \"'at ' + string(double(item))\"" + ordered);

    game.feedItem("-0.0", "ann", "bob").rebuild().settle();

    assertThat(game.winners("still")).containsExactly("ann", "bob");
  }

  @Test
  void otherNegativeNumbersAndPlainTextsAreOtherScopes() {
    assertThat(paidIn("-0.05", "per: string(double(item))").feedItem("0.05", "ann").paid())
        .hasSize(2);
    assertThat(paidIn("-0.0", "per: item").feedItem("0.0", "ann").paid()).hasSize(2);
  }
}
