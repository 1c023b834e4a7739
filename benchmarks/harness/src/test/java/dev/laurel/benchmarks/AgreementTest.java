package dev.laurel.benchmarks;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.benchmarks.workload.Earned;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgreementTest {
  private static final Earned ANN = new Earned("ann", "angler", 1, "e1");
  private static final Earned BOB = new Earned("bob", "angler", 1, "e2");

  @Test
  void orderDoesNotMatter() {
    assertThatNoException()
        .isThrownBy(() -> Agreement.require("peer", List.of(ANN, BOB), List.of(BOB, ANN)));
  }

  @Test
  void lostUnlockFailsTheRun() {
    assertThatThrownBy(() -> Agreement.require("peer", List.of(ANN, BOB), List.of(ANN)))
        .hasMessageContaining("One is missing: " + BOB);
  }

  @Test
  void doubledUnlockFailsTheRun() {
    assertThatThrownBy(() -> Agreement.require("peer", List.of(ANN), List.of(ANN, ANN)))
        .hasMessageContaining("One too many: " + ANN);
  }

  @Test
  void unlockOnAnotherEventFailsTheRun() {
    var early = new Earned("ann", "angler", 1, "e0");

    assertThatThrownBy(() -> Agreement.require("peer", List.of(ANN), List.of(early)))
        .hasMessageContaining("2 differ");
  }
}
