package dev.laurel.topology;

import dev.laurel.engine.state.Store;
import java.nio.ByteBuffer;

/**
 * How far a task has come in its partition, and where its journal begins: the stretch of the
 * partition that has been folded since the players were last saved. Stored with every commit.
 */
final class Bookmark {
  private static final byte[] KEY = {0x00};
  private static final byte VERSION = 1;
  private static final int BYTES = 1 + 4 * Long.BYTES + Integer.BYTES;
  private static final int NONE = -1;

  private long offset = NONE;
  private long receipt;
  private long journalOffset = NONE;
  private long journalReceipt;
  private int command = NONE;

  static Bookmark read(Store store) {
    var bookmark = new Bookmark();
    byte[] stored = store.get(KEY);
    if (stored != null) {
      var in = ByteBuffer.wrap(stored);
      if (in.get() != VERSION) {
        throw PipelineException.failure(
            "The stored state has version %d, and this Laurel reads version %d. Upgrade it."
                .formatted(stored[0], VERSION));
      }
      bookmark.offset = in.getLong();
      bookmark.receipt = in.getLong();
      bookmark.journalOffset = in.getLong();
      bookmark.journalReceipt = in.getLong();
      bookmark.command = in.getInt();
    }
    return bookmark;
  }

  void write(Store store) {
    var out = ByteBuffer.allocate(BYTES).put(VERSION).putLong(offset).putLong(receipt);
    store.put(KEY, out.putLong(journalOffset).putLong(journalReceipt).putInt(command).array());
  }

  /**
   * Moves on to this record, or says that it has been handled before: Kafka forgets the offsets of
   * a group that stays away for a week. The time tells such a record from one of a topic made anew.
   */
  boolean advance(long recordOffset, long appendTime) {
    if (recordOffset <= offset && appendTime <= receipt) {
      return false;
    }
    offset = recordOffset;
    receipt = Math.max(receipt, appendTime);
    return true;
  }

  /** That of the last record handled. */
  long offset() {
    return offset;
  }

  /** The greatest append time so far. */
  long receipt() {
    return receipt;
  }

  /** Takes the present record into the journal. */
  void extendJournal() {
    if (!hasJournal()) {
      journalOffset = offset;
      journalReceipt = receipt;
    }
  }

  void endJournal() {
    journalOffset = NONE;
  }

  boolean hasJournal() {
    return journalOffset != NONE;
  }

  long journalOffset() {
    return journalOffset;
  }

  long journalReceipt() {
    return journalReceipt;
  }

  /** The sequence number of the last pointer applied, or -1. */
  int command() {
    return command;
  }

  void applied(int sequence) {
    command = sequence;
  }
}
