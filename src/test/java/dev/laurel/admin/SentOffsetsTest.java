package dev.laurel.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SentOffsetsTest {
  @Test
  void offsetsOfOtherSendersInBetweenAreNotOurs() {
    var sent = new SentOffsets();
    LongStream.of(3, 4, 5, 8, 10, 11).forEach(offset -> sent.add(2, offset));

    assertThat(LongStream.range(0, 14).filter(offset -> sent.contains(2, offset)))
        .containsExactly(3L, 4L, 5L, 8L, 10L, 11L);
    assertThat(sent.contains(1, 3)).isFalse();
    assertThat(sent.ends()).isEqualTo(Map.of(2, 12L));
  }
}
