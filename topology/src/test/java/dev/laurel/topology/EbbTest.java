package dev.laurel.topology;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EbbTest {
  private final Workload workload = new Workload();
  private final Ebb ebb = new Ebb(workload, 400);

  @Test
  void sliceWaitsForAFullBatchHoweverLongThatTook() {
    assertThat(ebb.admitsSlice(1_000)).isTrue();

    workload.noteRush();

    assertThat(ebb.admitsSlice(1_200)).isFalse();
    assertThat(ebb.admitsSlice(1_201)).isTrue();
  }

  @Test
  void endlessRushOnlySlowsTheSlices() {
    int slices = 0;
    for (long now = 1_000; now < 3_000; now += 10) {
      workload.noteRush();
      slices += ebb.admitsSlice(now) ? 1 : 0;
    }

    assertThat(slices).isEqualTo(5);
  }
}
