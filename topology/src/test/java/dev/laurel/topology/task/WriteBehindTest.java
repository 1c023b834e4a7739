package dev.laurel.topology.task;

import static dev.laurel.topology.task.Zoo.fed;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WriteBehindTest {
  private static final long PLENTY = 1L << 30;
  private static final Duration LONG = Duration.ofDays(1);
  private static final SavePolicy RELUCTANT = new SavePolicy(0, PLENTY, PLENTY, LONG, PLENTY);

  @Test
  void fewPlayersAreSavedAtEveryCommit() {
    try (var task = task(SavePolicy.standard())) {
      assertSaved(task.send(fed("ann", 1)));
    }
  }

  @Test
  void manyPlayersAreOnlyJournaled() {
    try (var task = task(RELUCTANT)) {
      task.send(fed("ann", 1)).send(fed("ann", 2));

      assertThat(task.hasJournal()).isTrue();
      assertThat(task.hasSavedPlayers()).isFalse();
      assertThat(task.unlocks()).hasSize(1);
    }
  }

  @Test
  void longJournalIsSaved() {
    try (var task = task(new SavePolicy(0, PLENTY, 2, LONG, PLENTY))) {
      assertThat(task.send(fed("ann", 1)).hasSavedPlayers()).isFalse();
      assertSaved(task.send(fed("ann", 2)));
    }
  }

  @Test
  void morePlayersThanATransactionHasTimeForAreSaved() {
    try (var task = task(new SavePolicy(0, 2, PLENTY, LONG, PLENTY))) {
      assertThat(task.send(fed("ann", 1)).send(fed("ann", 2)).hasSavedPlayers()).isFalse();
      assertSaved(task.send(fed("bob", 1)));
    }
  }

  @Test
  void oldJournalIsSavedThoughTheTaskIsNeverQuiet() {
    try (var task = task(new SavePolicy(0, PLENTY, PLENTY, Duration.ofSeconds(10), PLENTY))) {
      int commits = 0;
      while (!task.send(fed("ann", commits)).hasSavedPlayers() && ++commits < 100) {
        task.pass(Duration.ofMillis(250));
      }

      assertThat(commits).isBetween(30, 50);
      assertSaved(task);
    }
  }

  @Test
  void playersOverTheBudgetAreSavedAndComeBack() {
    try (var task = task(new SavePolicy(0, PLENTY, PLENTY, LONG, 1))) {
      assertSaved(task.send(fed("ann", 1)));
      assertThat(task.send(fed("ann", 1)).unlocks()).isEmpty();
      assertThat(task.send(fed("ann", 2)).unlocks()).hasSize(1);
    }
  }

  @Test
  void quietTaskSavesWithinASecond() {
    try (var task = task(RELUCTANT)) {
      task.send(fed("ann", 1)).pass(Duration.ofSeconds(1));

      assertSaved(task);
    }
  }

  @Test
  void commandEndsTheJournal() {
    try (var task = task(RELUCTANT)) {
      task.send(fed("ann", 1)).send(task.store(Zoo.catalog(250)).pointer().encode());

      assertSaved(task);
    }
  }

  @Test
  void stoppingInstanceSavesAtItsLastCommit() {
    try (var task = task(RELUCTANT)) {
      task.send(fed("ann", 1)).workload.stop(Duration.ZERO);

      assertSaved(task.send(fed("bob", 1)));
    }
  }

  @Test
  void stopDoesNotWaitForATaskThatStaysBusy() {
    try (var task = task(RELUCTANT)) {
      task.workload.stop(Duration.ZERO);
      task.send(fed("ann", 1));

      assertThat(CompletableFuture.runAsync(() -> task.workload.stop(Duration.ofDays(1))))
          .succeedsWithin(Duration.ofMinutes(1));
      assertSaved(task);
    }
  }

  private static DrivenTask task(SavePolicy policy) {
    return new DrivenTask(Zoo.catalog(), 1, policy);
  }

  private static void assertSaved(DrivenTask task) {
    assertThat(task.hasSavedPlayers()).isTrue();
    assertThat(task.hasJournal()).isFalse();
  }
}
