package dev.laurel.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laurel.broker.TestBroker;
import dev.laurel.rewards.FailedAttempt;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.rewards.RewardHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RewardConsumerIT {
  private final List<String> paid = new CopyOnWriteArrayList<>();
  private final List<FailedAttempt> failures = new CopyOnWriteArrayList<>();
  private final Set<String> unpayable = ConcurrentHashMap.newKeySet();
  private final RewardHandler pay =
      unlock -> {
        if (unpayable.contains(unlock.getId())) {
          throw new IOException("The inventory is down.");
        }
        paid.add(unlock.getId());
      };

  @AutoClose private UnlockTopic topic;

  @BeforeEach
  void createTopic() throws Exception {
    topic = new UnlockTopic();
  }

  @Test
  void abortedUnlockIsNotPaidWhateverTheSettingsSay() {
    topic.abort(0, "aborted");
    topic.commit(0, "a");

    var careless = Map.of("isolation.level", "read_uncommitted", "auto.offset.reset", "latest");
    try (var rewards = consumer().kafkaSettings(careless).subscribe(pay).start()) {
      awaitPaid("a");
    }
    assertThat(paid).containsExactly("a");
  }

  @Test
  void repeatedIdIsDroppedEvenAfterARestart() {
    topic.commit(0, "a", "a", "b");
    try (var rewards = consumer().subscribe(pay).start()) {
      awaitPaid("b");
    }

    topic.commit(0, "b", "a", "c");
    try (var rewards = consumer().subscribe(pay).start()) {
      awaitPaid("c");
    }
    assertThat(paid).containsExactly("a", "b", "c");
  }

  @Test
  void failingHandlerHoldsUpOnlyItsPartitionAndIsAloneInBeingCalledAgain() {
    var toasted = new CopyOnWriteArrayList<String>();
    unpayable.add("a");
    topic.commit(0, "a", "b");

    try (var rewards = consumer().subscribe(u -> toasted.add(u.getId())).subscribe(pay).start()) {
      until(() -> failures.size() >= 3);
      topic.commit(1, "elsewhere");
      awaitPaid("elsewhere");
      unpayable.clear();
      awaitPaid("b");
    }
    assertThat(paid).containsExactly("elsewhere", "a", "b");
    assertThat(toasted).containsExactly("a", "elsewhere", "b");
    assertThat(failures.get(2).attempt()).isEqualTo(3);
    assertThat(failures.get(2).cause()).hasMessage("The inventory is down.");
  }

  @Test
  void unlockThatStillFailsAtAStopIsPaidByTheNextRun() {
    unpayable.add("b");
    topic.commit(0, "a", "b", "c");
    try (var rewards = consumer().subscribe(pay).start()) {
      until(() -> !failures.isEmpty());
    }

    unpayable.clear();
    try (var rewards = consumer().subscribe(pay).start()) {
      awaitPaid("c");
    }
    assertThat(paid).containsExactly("a", "b", "c");
  }

  @Test
  void errorInAHandlerStopsTheConsumerAndLosesNothing() {
    topic.commit(0, "a", "b");
    RewardHandler broken =
        unlock -> {
          throw new NoClassDefFoundError("Inventory");
        };
    RewardConsumer first =
        consumer().subscribe(unlock -> unlock.getId().equals("b"), broken).subscribe(pay).start();
    until(() -> first.stopped().isDone());
    assertThatThrownBy(first::close).hasCauseInstanceOf(NoClassDefFoundError.class);

    try (var rewards = consumer().subscribe(pay).start()) {
      awaitPaid("b");
    }
    assertThat(paid).containsExactly("a", "b");
  }

  @Test
  void recordThatCannotBeReadIsReportedAndNeverSkipped() {
    topic.commitBytes(0, new byte[] {(byte) 0xC3, 1, 0, 0, 0, 0, 0, 0, 0, 0});
    topic.commit(0, "behind");

    try (var rewards = consumer().subscribe(pay).start()) {
      until(() -> failures.size() >= 2);
    }
    assertThat(failures.get(1).unlock()).isNull();
    assertThat(failures.get(1).offset()).isZero();
    assertThat(paid).isEmpty();
  }

  @Test
  void partitionsMoveBetweenConsumersWithoutPayingTwice() {
    var sharedWith = new CopyOnWriteArrayList<String>();
    int[] rounds = {0};
    try (var first = consumer().subscribe(pay).start()) {
      topic.commit(0, "first");
      awaitPaid("first");
      try (var second =
          consumer().subscribe(pay).subscribe(u -> sharedWith.add(u.getId())).start()) {
        until(
            () -> {
              topic.commit(0, "a" + rounds[0], "first");
              topic.commit(1, "b" + rounds[0]++);
              return !sharedWith.isEmpty();
            });
      }
      topic.commit(0, "last-a");
      topic.commit(1, "last-b");
      awaitPaid("last-a");
      awaitPaid("last-b");
    }
    assertThat(paid).doesNotHaveDuplicates().hasSize(2 * rounds[0] + 3);
  }

  @Test
  void consumerWithoutAHandlerDoesNotStart() {
    assertThatThrownBy(consumer()::start).hasMessageContaining("Subscribe a handler");
  }

  private RewardConsumerBuilder consumer() {
    return RewardConsumer.builder(topic.game(), topic.game() + "-inventory")
        .bootstrapServers(TestBroker.bootstrapServers())
        .kafkaSettings(Map.of("heartbeat.interval.ms", 200))
        .backoff(Duration.ofMillis(10), Duration.ofMillis(50))
        .onFailure(failures::add);
  }

  private void awaitPaid(String id) {
    until(() -> paid.contains(id));
  }

  private static void until(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }
}
