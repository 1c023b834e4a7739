package dev.laurel.topology.task;

import dev.laurel.log.journal.Journaled;
import java.time.Duration;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one task saves its state and when it only lets its journal grow.
 *
 * <p>It writes nothing before the task's first record. Only a transaction that commits an offset is
 * refused to an instance that has lost the task without knowing it.
 */
final class WriteBehind implements AutoCloseable {
  private static final Duration CHECK_EVERY = Duration.ofMillis(250);
  private static final int IDLE_INSTANCE_TICKS = 2;
  // Longer, because a task with a backlog also sees nothing while the others have their turn.
  private static final int IDLE_TASK_TICKS = 12;

  private final ProcessingContext context;
  private final Journaled stage;
  private final Workload workload;
  private final SavePolicy policy;
  private final int partitions;
  private final WaitingReads readers = new WaitingReads();

  /** Runs only while something may be unsaved, since every punctuation costs a commit. */
  private @Nullable Cancellable watch;

  private boolean holdsUpStop;
  private long journalBegun;
  private long batchesSeen;
  private int idleInstanceTicks;
  private int idleTaskTicks;

  WriteBehind(
      ProcessingContext context,
      Journaled stage,
      Workload workload,
      SavePolicy policy,
      int partitions) {
    this.context = context;
    this.stage = stage;
    this.workload = workload;
    this.policy = policy.staggered(context.taskId().partition(), partitions);
    this.partitions = partitions;
  }

  /** Whether a restored journal lies unsaved for want of a record. */
  boolean awaitsRecord() {
    return watch == null && stage.hasJournal();
  }

  WaitingReads readers() {
    return readers;
  }

  void beforeBatch() {
    if (awaitsRecord()) {
      saveNow();
    }
    if (!stage.hasJournal()) {
      journalBegun = context.currentSystemTimeMs();
    }
  }

  void afterBatch() {
    workload.countBatch();
    idleTaskTicks = 0;
    // A task's unsaved players must also fit on the instance that takes it over with all the rest.
    int shares = Math.max(workload.tasks(), Math.max(1, partitions / 2));
    if (stage.evictPast(stage.room(policy.heapBytes() / shares))) {
      context.commit();
    } else if (stage.unsaved() > policy.mostPlayers() / shares) {
      saveNow();
    }
    watch();
  }

  void beforeCommit() {
    if (workload.isStopping()
        || policy.isDue(stage, journalMillis())
        || readers.wantSave(stage.unsaved(), journalMillis())) {
      stage.save();
    } else {
      stage.mark();
    }
  }

  private long journalMillis() {
    return context.currentSystemTimeMs() - journalBegun;
  }

  /** Does not wait for the commit, which Streams puts off for as long as a rebalance lasts. */
  private void saveNow() {
    stage.save();
    context.commit();
  }

  private void watch() {
    if (watch == null) {
      watch = Alarm.every(context, CHECK_EVERY, this::check);
      // Once stopping, the commit of this batch saves. To wait for busy tasks too would never end.
      holdsUpStop = !workload.isStopping();
      if (holdsUpStop) {
        workload.markUnsaved();
      }
    }
  }

  private void check() {
    long batches = workload.batches();
    idleInstanceTicks = batches == batchesSeen ? idleInstanceTicks + 1 : 0;
    batchesSeen = batches;
    if (workload.isStopping()
        || idleInstanceTicks >= IDLE_INSTANCE_TICKS
        || ++idleTaskTicks >= IDLE_TASK_TICKS) {
      stage.save();
    }
    if (stage.hasJournal() && readers.awaitSave(stage.unsaved(), journalMillis())) {
      saveNow();
    }
    if (!stage.hasJournal()) {
      unwatch();
    }
  }

  private void unwatch() {
    if (watch != null) {
      watch.cancel();
      watch = null;
      if (holdsUpStop) {
        workload.markSaved();
      }
    }
  }

  /** Writes nothing: the task has just committed, or its transaction is lost. */
  @Override
  public void close() {
    unwatch();
  }
}
