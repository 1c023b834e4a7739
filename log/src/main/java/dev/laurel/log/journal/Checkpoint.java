package dev.laurel.log.journal;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.state.Store;
import dev.laurel.log.interpreter.Position;
import dev.laurel.log.kafka.PartitionReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * How far a task has come in its partition, and where its journal begins: the stretch of the
 * partition that has been folded since the players were last saved. Stored with every commit.
 */
public final class Checkpoint extends Position {
  private static final byte[] KEY = {0x00};
  private static final byte VERSION = 2;
  private static final int BYTES = 2 + 5 * Long.BYTES + Integer.BYTES;
  private static final int NONE = -1;

  private long journalOffset = NONE;
  private long journalReceipt;

  private long saves;
  private boolean backfilled;

  public static Checkpoint read(Store store) {
    var checkpoint = new Checkpoint();
    byte[] stored = store.get(KEY);
    if (stored != null) {
      var in = ByteBuffer.wrap(stored);
      byte version = in.get();
      if (version < 1 || version > VERSION) {
        throw LaurelException.failed(
            "The stored state has version %d, and this Laurel reads version %d. Upgrade it."
                .formatted(version, VERSION));
      }
      checkpoint.moveTo(in.getLong(), in.getLong());
      checkpoint.journalOffset = in.getLong();
      checkpoint.journalReceipt = in.getLong();
      checkpoint.applied(in.getInt());
      checkpoint.saves = in.getLong();
      checkpoint.backfilled = in.get() != 0;
      // Version 1 has the same fields, but its journal was folded by other rules.
      if (version == 1 && checkpoint.wholeSave() > checkpoint.saves) {
        throw LaurelException.refused(
            "Laurel 0.1.0 has not saved all that it folded, as after a kill, and this version would"
                + " fold that by other rules. Start 0.1.0 once more, leave it ready for ten seconds,"
                + " stop it with SIGTERM, and then start this version. Nothing was changed.");
      }
    }
    return checkpoint;
  }

  public static boolean isKey(byte[] key) {
    return Arrays.equals(key, KEY);
  }

  /** Copies one that has no journal with another offset, and keeps its version. */
  public static void copy(Store from, Store to, long offset) {
    byte[] stored = from.get(KEY);
    if (stored != null) {
      to.put(KEY, ByteBuffer.wrap(stored.clone()).putLong(1, offset).array());
    }
  }

  public void write(Store store) {
    var out = ByteBuffer.allocate(BYTES).put(VERSION).putLong(offset()).putLong(receipt());
    out.putLong(journalOffset).putLong(journalReceipt).putInt(command()).putLong(saves);
    store.put(KEY, out.put((byte) (backfilled ? 1 : 0)).array());
  }

  /**
   * Whether this record has been handled before: Kafka forgets the offsets of a group that stays
   * away for a week. The time tells such a record from one of a topic made anew.
   */
  public boolean isPast(long recordOffset, long appendTime) {
    return recordOffset <= offset() && appendTime <= receipt();
  }

  /** Takes the present record into the journal. */
  public void extendJournal() {
    if (!hasJournal()) {
      journalOffset = offset();
      journalReceipt = receipt();
    }
  }

  public void endJournal() {
    journalOffset = NONE;
    backfilled = false;
    saves++;
  }

  /** Notes that a backfill is changing players, which only the next save will store. */
  void backfills() {
    backfilled = true;
  }

  /** How many saves there have been. Nothing else in the store changes while this does not. */
  public long saves() {
    return saves;
  }

  /** The number of the save that holds, or will hold, all that has been folded. */
  public long wholeSave() {
    return hasJournal() || backfilled ? saves + 1 : saves;
  }

  public boolean hasJournal() {
    return journalOffset != NONE;
  }

  /**
   * Goes back to the journal's start, visits its records and returns. Says whether the topic still
   * had them all.
   */
  public boolean readJournal(
      PartitionReader topic, int partition, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    if (!hasJournal()) {
      return true;
    }
    long last = offset();
    long latest = receipt();
    var saw = new boolean[2];
    moveTo(journalOffset - 1, journalReceipt);
    topic.read(
        partition,
        journalOffset,
        last + 1,
        record -> {
          // Only a topic made anew has a later record here, and the task has yet to see it.
          if (record.timestamp() <= latest) {
            saw[0] |= record.offset() == journalOffset;
            saw[1] |= record.offset() == last;
            visitor.accept(record);
          }
        });
    moveTo(last, latest);
    return saw[0] && saw[1];
  }

  /** The first offset that the task may still want. */
  public long neededFrom() {
    return hasJournal() ? journalOffset : offset() + 1;
  }

  public long journalOffset() {
    return journalOffset;
  }

  long journalReceipt() {
    return journalReceipt;
  }
}
