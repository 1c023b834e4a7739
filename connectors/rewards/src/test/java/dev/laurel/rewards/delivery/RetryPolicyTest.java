package dev.laurel.rewards.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.rewards.RewardConsumer;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
  @Test
  void waitDoublesUpToTheLongest() {
    var policy = new RetryPolicy(Duration.ofSeconds(1), Duration.ofSeconds(5), 1, Duration.ZERO);

    assertThat(IntStream.of(1, 2, 3, 4, Integer.MAX_VALUE).mapToObj(policy::backoff))
        .extracting(Duration::toSeconds)
        .containsExactly(1L, 2L, 4L, 5L, 5L);
  }

  @Test
  void waitThatWouldSpinIsRefused() {
    assertThatThrownBy(
            () ->
                RewardConsumer.builder("zoo", "shop").backoff(Duration.ZERO, Duration.ofSeconds(1)))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
