package dev.laurel.rewards.delivery;

import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A record of a group's state topic. */
public sealed interface StateRecord {
  /** The record's key. A later record with the same key replaces it, and a tombstone deletes it. */
  record Key(Kind kind, long number) {}

  /** The order is part of the stored form. */
  enum Kind {
    CHECKPOINT,
    UNHANDLED,
    REQUEST,
    SKIPPED
  }

  /** Returns the key that it is stored under. */
  Key key();

  /** The position of a partition, with the id of the unlocks topic that it is in. */
  record GroupCheckpoint(Uuid topic, GroupPosition position) implements StateRecord {
    @Override
    public Key key() {
      return new Key(Kind.CHECKPOINT, 0);
    }
  }

  /** A message that the checkpoint has passed, and that is not yet handled. */
  record Unhandled(
      long number, RawMessage message, Set<String> served, @Nullable FailureHistory history)
      implements StateRecord {
    @Override
    public Key key() {
      return new Key(Kind.UNHANDLED, number);
    }
  }

  /** The id of an unlock that was given up on, unpaid. */
  record Skipped(long number, String id) implements StateRecord {
    @Override
    public Key key() {
      return new Key(Kind.SKIPPED, number);
    }
  }

  /** Asks the partition's consumer to resend or to skip a parked message. */
  record Request(long number, String player, boolean skip) implements StateRecord {
    @Override
    public Key key() {
      return new Key(Kind.REQUEST, number);
    }
  }
}
