package dev.laurel.benchmarks.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class StopwatchTest {
  private final Stopwatch stopwatch = new Stopwatch(1_000, Duration.ofMillis(100));

  @Test
  void startUpIsLeftOut() {
    commit(30, 50);
    commit(40, 200);
    commit(41, 999);
    assertThat(stopwatch.isFinished()).isFalse();

    commit(42, 1_000);
    assertThat(stopwatch.isFinished()).isTrue();
    assertThat(stopwatch.speed()).isEqualTo(new Speed(400, 2_500, 0));
  }

  @Test
  void logThatFitsInOneCommitHasNoRate() {
    commit(5, 1_000);

    assertThat(stopwatch.speed()).isNull();
  }

  private void commit(int second, int committed) {
    var elapsed = Duration.ofSeconds(second);
    stopwatch.note(new Stopwatch.Reading(elapsed.toNanos(), committed, elapsed, Duration.ZERO));
  }
}
