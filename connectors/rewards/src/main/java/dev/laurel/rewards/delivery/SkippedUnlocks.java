package dev.laurel.rewards.delivery;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A partition's unlocks that an operator has left unpaid, so that none of them is taken back. */
final class SkippedUnlocks {
  private final Map<String, StateRecord.Skipped> byId = new HashMap<>();
  private final Map<StateRecord.Key, @Nullable StateRecord> unsaved = new HashMap<>();

  synchronized void restore(StateRecord.Skipped skipped) {
    byId.put(skipped.id(), skipped);
  }

  synchronized void add(StateRecord.Skipped skipped) {
    if (byId.putIfAbsent(skipped.id(), skipped) == null) {
      unsaved.put(skipped.key(), skipped);
    }
  }

  /** For one that is offered again, since the group's offsets were set back. */
  synchronized void remove(String id) {
    StateRecord.Skipped skipped = byId.remove(id);
    if (skipped != null) {
      unsaved.put(skipped.key(), null);
    }
  }

  synchronized boolean isEmpty() {
    return byId.isEmpty();
  }

  synchronized boolean contains(String id) {
    return byId.containsKey(id);
  }

  /** Adds the state records that have changed since the last call, with null for a tombstone. */
  synchronized void checkpoint(Map<StateRecord.Key, @Nullable StateRecord> changes) {
    changes.putAll(unsaved);
    unsaved.clear();
  }
}
