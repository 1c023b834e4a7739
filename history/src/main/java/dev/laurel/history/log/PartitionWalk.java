package dev.laurel.history.log;

import dev.laurel.schemas.Topics;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Follows one partition from its start, as its task did: receipts, commands and imports. */
final class PartitionWalk {
  private final LongFunction<Commands> commandsUpTo;
  private final EntryReader entries;
  private final Map<Long, Long> importEnds = new HashMap<>();
  private long receipt = Long.MIN_VALUE;
  private int applied = -1;

  PartitionWalk(Topics topics, Commands commands, int partition) {
    this(topics, sequence -> commands, partition);
  }

  /** For a log that grows. */
  PartitionWalk(Topics topics, LongFunction<Commands> commandsUpTo, int partition) {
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

  /** Whether the player has been erased since the record just read. */
  boolean isErased(String player) {
    return applied < commandsUpTo.apply(0).erasedAt(player);
  }

  /** That of the event just read. */
  long lane(Entry.Played played) {
    return entries.lane(played, applied);
  }

  long receipt() {
    return receipt;
  }

  /** For each import that has ended here so far, by its lane, the receipt at which it did. */
  Map<Long, Long> importEnds() {
    return importEnds;
  }
}
