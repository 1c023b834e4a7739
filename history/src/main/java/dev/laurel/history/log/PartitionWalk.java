package dev.laurel.history.log;

import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.history.format.row.Row;
import dev.laurel.history.format.row.Stamp;
import dev.laurel.schemas.Topics;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Follows one partition as its task did: receipts, commands and imports. */
final class PartitionWalk {
  private final LongFunction<Commands> commandsUpTo;
  private final EntryReader entries;
  private final Map<Long, Long> importEnds = new HashMap<>();
  private long receipt;
  private int applied;

  PartitionWalk(Topics topics, LongFunction<Commands> commandsUpTo, int partition, Place from) {
    receipt = from.receipt();
    applied = from.applied();
    this.commandsUpTo = commandsUpTo;
    entries = new EntryReader(topics, partition, commandsUpTo);
  }

  Entry next(ConsumerRecord<byte[], byte[]> record) {
    receipt = Math.max(receipt, record.timestamp());
    Entry entry = entries.read(record);
    if (entry instanceof Pointer pointer && pointer.sequence() > applied) {
      Commands commands = commandsUpTo.apply(pointer.sequence());
      for (long lane : commands.importsEnded(applied, (int) pointer.sequence())) {
        importEnds.put(lane, receipt);
      }
      applied = (int) pointer.sequence();
    }
    return entry;
  }

  /**
   * The record as a row whose line is its offset, or null if it is none that the pipeline folds.
   *
   * @param importEnd when the import with this lane ended, if that is known
   */
  @Nullable Row nextRow(
      ConsumerRecord<byte[], byte[]> record, String name, LongFunction<@Nullable Long> importEnd) {
    Entry entry = next(record);
    if (entry instanceof Entry.Played played
        && !played.event().type().startsWith("laurel.")
        && !isErased(played.event().player())) {
      long lane = commandsUpTo.apply(applied).lane(played, applied);
      var stamp = new Stamp(receipt, lane, lane == Dispatch.LIVE ? null : importEnd.apply(lane));
      return new Row.Good(name, record.offset(), played.event(), stamp);
    }
    return entry instanceof Entry.Unreadable unreadable
        ? new Row.Bad(name, record.offset(), unreadable.problem())
        : null;
  }

  /** Whether the player has been erased since the record just read. */
  private boolean isErased(String player) {
    return applied < commandsUpTo.apply(0).erasedAt(player);
  }

  /** With every record before this offset read. */
  Place placeAt(long offset) {
    return new Place(offset, receipt, applied);
  }

  /** The last command whose pointer has been read, or -1. */
  int applied() {
    return applied;
  }

  /** For each import that has ended here so far, by its lane, the receipt at which it did. */
  Map<Long, Long> importEnds() {
    return importEnds;
  }
}
