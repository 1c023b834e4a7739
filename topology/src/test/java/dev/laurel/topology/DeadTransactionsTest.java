package dev.laurel.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DeadTransactionsTest {
  private static final String ONE = "laurel.zoo-" + new UUID(0, 1);
  private static final String OTHER = "laurel.zoo-" + new UUID(0, 2);
  private static final List<String> OPEN = List.of(ONE + "-1", ONE + "-2", OTHER + "-1");

  @Test
  void onlyThreadsThatHaveLeftTheGroupAreDead() {
    assertThat(DeadTransactions.dead("laurel.zoo", OPEN, List.of(ONE + "-StreamThread-1-consumer")))
        .containsExactly(ONE + "-2", OTHER + "-1");
  }

  @Test
  void noneIsDeadWhereAMemberCannotBeMatchedWithItsProducer() {
    assertThat(DeadTransactions.dead("laurel.zoo", OPEN, List.of("mine-StreamThread-1-consumer")))
        .isEmpty();
  }
}
