package dev.laurel.rewards.delivery;

import static java.util.Objects.requireNonNull;

import dev.laurel.schemas.wire.AnnouncedErases;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pending messages of one partition. {@link DeliveryQueue} guards it.
 *
 * <p>Players are served out of order, so one offset cannot say what is done. The position moves
 * past the furthest handled message, and each unhandled one that it passes is written to the state
 * topic. So a clean stop repeats nothing, and a failing player delays no other.
 */
final class PartitionQueue {
  private static final int READ_AHEAD = 2_000;

  final int number;
  final Map<String, PlayerQueue> players = new HashMap<>();

  final AnnouncedErases erases;
  final SkippedUnlocks skipped = new SkippedUnlocks();

  /** The messages that are on their way to the state topic, by number. */
  private final Map<Long, PendingMessage> beingStored = new HashMap<>();

  /** Those that have got there, and have their values in memory too. */
  private final Set<PendingMessage> evictable = new HashSet<>();

  /** The messages that the position has not passed yet, in order. */
  private final ArrayDeque<PendingMessage> ahead = new ArrayDeque<>();

  private final Set<PendingMessage> changed = new LinkedHashSet<>();
  private GroupPosition position;
  private long furthestDone;

  /** The memory that its unhandled messages take. */
  long bytes;

  /** How many messages are with a handler. */
  int inFlight;

  /** No more of its messages are handed out. */
  boolean closed;

  PartitionQueue(int number, GroupPosition position, AnnouncedErases erases) {
    this.erases = erases;
    this.number = number;
    this.position = position;
  }

  PlayerQueue add(PendingMessage pending) {
    PlayerQueue queue =
        players.computeIfAbsent(pending.message.player(), player -> new PlayerQueue(this, player));
    pending.addTo(queue);
    charge(pending);
    if (!pending.passed) {
      ahead.add(pending);
    }
    return queue;
  }

  void done(PendingMessage pending) {
    PlayerQueue queue = pending.queue();
    pending.done = true;
    bytes -= pending.charged;
    beingStored.remove(pending.number);
    evictable.remove(pending);
    furthestDone = Math.max(furthestDone, pending.number);
    queue.failing = null;
    if (queue.inFlight == 0 && queue.waiting.isEmpty()) {
      players.remove(queue.player);
    }
    changed(pending);
  }

  /** Counts the memory that the message takes now. */
  void charge(PendingMessage pending) {
    bytes += pending.bytes() - pending.charged;
    pending.charged = pending.bytes();
    if (pending.storedAt >= 0 && pending.charged > 0) {
      evictable.add(pending);
    }
  }

  /** Notes that the state topic has a message at this offset. */
  void stored(long message, long offset) {
    PendingMessage pending = beingStored.remove(message);
    if (pending != null) {
      pending.storedAt = offset;
      charge(pending);
    }
  }

  /** Makes room for other players, by leaving the values of failing ones to the state topic. */
  void evictFailing() {
    for (Iterator<PendingMessage> all = evictable.iterator(); all.hasNext(); ) {
      PendingMessage pending = all.next();
      PlayerQueue queue = pending.queue();
      if (queue.failing != null && queue.inFlight == 0 && !changed.contains(pending)) {
        all.remove();
        pending.message = pending.message.withValue(null);
        charge(pending);
      }
    }
  }

  void changed(PendingMessage pending) {
    if (pending.passed) {
      changed.add(pending);
    }
  }

  boolean wantsMore() {
    advance();
    return ahead.size() < READ_AHEAD;
  }

  /** Whether every message left is parked, or waits behind one that is. */
  boolean isIdle() {
    return inFlight == 0 && players.values().stream().allMatch(PlayerQueue::isParked);
  }

  /**
   * Adds the state records that have changed since the last call, with null for a tombstone, and
   * returns the position to commit with them.
   *
   * @param read how far the topics have been read, which may be past offsets that gave no message
   */
  GroupPosition checkpoint(
      GroupPosition read, Map<StateRecord.Key, @Nullable StateRecord> changes) {
    advance();
    if (ahead.isEmpty()) {
      position = read;
    }
    for (PendingMessage pending : changed) {
      StateRecord.Unhandled unhandled = pending.toRecord();
      if (pending.done && pending.stored) {
        changes.put(unhandled.key(), null);
      } else if (!pending.done && unhandled.message().value() != null) {
        // One without its value is written after its next attempt, which reads that back.
        pending.stored = true;
        beingStored.put(pending.number, pending);
        changes.put(unhandled.key(), unhandled);
      }
    }
    changed.clear();
    skipped.checkpoint(changes);
    return position;
  }

  private void advance() {
    while (!ahead.isEmpty() && mayPass(ahead.element())) {
      PendingMessage pending = ahead.remove();
      position = requireNonNull(pending.after);
      pending.passed = true;
      if (!pending.done) {
        pending.dropContent();
        changed.add(pending);
      }
    }
  }

  private boolean mayPass(PendingMessage pending) {
    return pending.number <= furthestDone || pending.queue().failing != null;
  }
}
