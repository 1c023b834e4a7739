package dev.laurel.rewards;

import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A record of a group's state topic. */
sealed interface Entry {
  /** What a later record replaces, or a tombstone removes. */
  record Key(Kind kind, long number) {}

  /** The order is part of the stored form. */
  enum Kind {
    BOOKMARK,
    HELD,
    REQUEST
  }

  Key key();

  /** The position of a partition, with the id of the unlocks topic that it is in. */
  record Bookmark(Uuid topic, Position position) implements Entry {
    @Override
    public Key key() {
      return new Key(Kind.BOOKMARK, 0);
    }
  }

  /** A parcel that lies before the bookmark and is not yet handled. */
  record Held(long number, Message message, Set<String> served, @Nullable Trouble trouble)
      implements Entry {
    @Override
    public Key key() {
      return new Key(Kind.HELD, number);
    }
  }

  /** Asks the partition's consumer to send a parked parcel again, or else to skip it. */
  record Request(long number, String player, boolean skip) implements Entry {
    @Override
    public Key key() {
      return new Key(Kind.REQUEST, number);
    }
  }
}
