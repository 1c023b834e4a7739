package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThrottleTest {
  private final Workload workload = new Workload();
  private final Throttle throttle = new Throttle(workload, 400);

  @Test
  void sliceWaitsForAFullBatchHoweverLongThatTook() {
    assertThat(throttle.admitsSlice(1_000)).isTrue();

    workload.noteRush();

    assertThat(throttle.admitsSlice(1_200)).isFalse();
    assertThat(throttle.admitsSlice(1_201)).isTrue();
  }

  @Test
  void endlessRushOnlySlowsTheSlices() {
    int slices = 0;
    for (long now = 1_000; now < 3_000; now += 10) {
      workload.noteRush();
      slices += throttle.admitsSlice(now) ? 1 : 0;
    }

    assertThat(slices).isEqualTo(5);
  }
}
