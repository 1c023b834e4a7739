package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Store;
import dev.laurel.log.journal.Checkpoint;
import org.junit.jupiter.api.Test;

/** The task's turns come as the reader looks at the store, so no second thread is needed. */
class WaitingReadsTest {
  private static final int MANY = 100_000;

  private final WaitingReads readers = new WaitingReads();
  private final Store committed = new MemoryStore();
  private final Checkpoint task = Checkpoint.read(committed);
  private int looks;

  @Test
  void taskThatNoOneReadsSavesAsItLikes() {
    assertThat(readers.wantSave(1, 60_000)).isFalse();
  }

  @Test
  void taskThatIsReadSavesAtEachCommitWhileThatIsCheap() {
    assertThat(read("ann", () -> {})).isZero();

    assertThat(readers.wantSave(2_000, 0)).isTrue();
    assertThat(readers.wantSave(MANY, 60_000)).isFalse();
  }

  @Test
  void readerWaitsForACommittedJournalToBeSaved() {
    fold();
    task.write(committed);

    long saves =
        read(
            "ann",
            () -> {
              assertThat(readers.awaitSave(MANY, 100)).isFalse();
              assertThat(readers.awaitSave(MANY, 500)).isTrue();
              task.endJournal();
              task.write(committed);
            });

    assertThat(saves).isEqualTo(1);
    assertThat(readers.awaitSave(1, 500)).isFalse();
  }

  @Test
  void onlyAPlayerWhoMayHaveSeenAToastWaitsForACommitToReachTheStore() {
    fold();
    readers.told("ann", task);
    assertThat(read("ann", () -> task.write(committed))).as("before the commit").isZero();

    task.endJournal();
    readers.commitBegins(task);

    assertThat(read("bo", () -> task.write(committed))).isZero();
    assertThat(read("ann", () -> task.write(committed))).isEqualTo(1);
  }

  private void fold() {
    task.advance(1, 1);
    task.extendJournal();
  }

  private long read(String player, Runnable whileWaiting) {
    looks = 0;
    return readers
        .awaitWhole(
            player,
            () -> {
              if (++looks == 2) {
                whileWaiting.run();
              }
              return Checkpoint.read(committed);
            })
        .saves();
  }
}
