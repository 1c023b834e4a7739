package dev.laurel.topology.task;

import dev.laurel.log.journal.Checkpoint;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Between one task and the threads that read its players. A task saves lazily, yet a player who has
 * just been told of an unlock must find it. So a reader waits for the save that it needs, and a
 * task that is being read saves sooner. Saves go by their {@link Checkpoint#saves numbers}.
 */
public final class WaitingReads {
  private static final int SLOTS = 4096;
  private static final long ATTENTION = Duration.ofSeconds(2).toNanos();
  private static final long LONGEST_WAIT = Duration.ofSeconds(3).toNanos();
  private static final long PAUSE = Duration.ofMillis(2).toNanos();

  // Up to so many changed players are saved at each commit. More are saved only for a reader who
  // waits, and then seldom enough to leave most of the time to folding.
  private static final int AT_EACH_COMMIT = 2_048;
  private static final long LEAST_AGE_MILLIS = 500;

  // By a hash of the player: the save that holds what the player was last told.
  private final AtomicLongArray told = new AtomicLongArray(SLOTS);
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile long committing;
  private volatile long lastRead = System.nanoTime() - ATTENTION;

  void told(String player, Checkpoint checkpoint) {
    told.lazySet(slot(player), checkpoint.wholeSave());
  }

  /** Kafka shows a commit's unlocks a moment before the store shows the commit. */
  void commitBegins(Checkpoint checkpoint) {
    committing = checkpoint.wholeSave();
  }

  /** Whether a task that is about to commit should save. */
  boolean wantSave(int unsaved, long journalMillis) {
    return (unsaved <= AT_EACH_COMMIT && System.nanoTime() - lastRead < ATTENTION)
        || awaitSave(unsaved, journalMillis);
  }

  /** Whether a task should save and commit for their sake alone. */
  boolean awaitSave(int unsaved, long journalMillis) {
    return waiting.get() > 0 && (unsaved <= AT_EACH_COMMIT || journalMillis >= LEAST_AGE_MILLIS);
  }

  /**
   * Waits until the store holds all that has been committed of a player, and returns the checkpoint
   * that it then has; or returns null, having waited too long.
   */
  public @Nullable Checkpoint awaitWhole(String player, Supplier<Checkpoint> stored) {
    long start = System.nanoTime();
    lastRead = start;
    long toasted = Math.min(told.get(slot(player)), committing);
    Checkpoint found = stored.get();
    long needed = Math.max(toasted, found.wholeSave());
    if (found.saves() >= needed) {
      return found;
    }
    waiting.incrementAndGet();
    try {
      while (found.saves() < needed) {
        if (System.nanoTime() - start > LONGEST_WAIT || Thread.currentThread().isInterrupted()) {
          return null;
        }
        LockSupport.parkNanos(PAUSE);
        found = stored.get();
      }
      return found;
    } finally {
      waiting.decrementAndGet();
    }
  }

  private static int slot(String player) {
    return (player.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
  }
}
