package dev.laurel.topology.recovery;

import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Store;
import dev.laurel.log.interpreter.AdmissionIndex;
import dev.laurel.log.interpreter.Position;
import dev.laurel.log.journal.Checkpoint;
import dev.laurel.topology.recovery.BaselineFormat.Folded;
import java.io.EOFException;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Moves a partition's {@link Checkpoint} and {@link AdmissionIndex}, which alone in the state of
 * 0.1.0 hold offsets, to a copy of the partition. The copy has the same records in the same order,
 * but at other offsets, and it may repeat some.
 */
final class OffsetTranslation {
  private final Store original;
  private final Store translated = new MemoryStore();
  private final AdmissionIndex from;
  private final AdmissionIndex to = new AdmissionIndex(translated);
  private final Map<Integer, Position> backfills;
  private final Map<Integer, Long> backfilledTo = new TreeMap<>();
  private AdmissionIndex.Run passedOver;
  private long pointer;
  private long last = -1;

  /** {@code original} needs only the keys that this {@link #concerns}. */
  OffsetTranslation(Store original) {
    this.original = original;
    from = new AdmissionIndex(original);
    backfills = from.backfills();
    passedOver = from.passedOver(0);
    pointer = from.pointerFrom(0);
  }

  static boolean concerns(byte[] key) {
    return Checkpoint.isKey(key) || AdmissionIndex.isKey(key);
  }

  /** Reads the copy up to the next record of the original. What comes before that is a repeat. */
  void find(Folded record, Iterator<ConsumerRecord<byte[], byte[]>> copy) throws EOFException {
    while (copy.hasNext()) {
      Folded next = Folded.of(copy.next());
      if (next.checksum() == record.checksum()) {
        move(record.offset(), next.offset());
        return;
      }
      to.note(next.offset(), false);
    }
    throw new EOFException("The copy lacks the record of offset " + record.offset() + ".");
  }

  private void move(long offset, long copied) {
    if (offset >= pointer) {
      to.pointer(copied, from.commandAt(offset));
      pointer = from.pointerFrom(offset + 1);
    }
    if (offset > passedOver.last()) {
      passedOver = from.passedOver(offset);
    }
    to.note(copied, offset < passedOver.first());
    backfills.forEach(
        (catalogVersion, at) -> {
          if (offset <= at.offset()) {
            backfilledTo.put(catalogVersion, copied);
          }
        });
    last = copied;
  }

  /** Once every record up to the checkpoint has been found. */
  Store finish() {
    backfills.forEach(
        (catalogVersion, at) -> {
          at.moveTo(backfilledTo.getOrDefault(catalogVersion, -1L), at.receipt());
          to.backfill(catalogVersion, at);
        });
    to.save();
    Checkpoint.copy(original, translated, last);
    return translated;
  }
}
