package dev.laurel.rewards.delivery;

import dev.laurel.rewards.kafka.KafkaClients;
import dev.laurel.rewards.kafka.RecordLookup;
import dev.laurel.rewards.kafka.RewardGroup;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.wire.EraseHeader;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.KafkaException;

/**
 * Readies a batch for the handlers, at the last moment, since a message may have waited for days.
 */
public final class DeliveryFilter implements AutoCloseable {
  private final RewardGroup group;
  private final MessageDecoder decoder;
  private final RecordLookup lookup;

  /** Opens no connection until a message must be read again. */
  public DeliveryFilter(RewardGroup group, KafkaClients clients, MessageDecoder decoder) {
    this.group = group;
    this.decoder = decoder;
    lookup = new RecordLookup(clients);
  }

  /**
   * Leaves out what was skipped, the take-backs of that, and what an erase has followed. The rest
   * have their values in memory.
   *
   * @throws KafkaException if one could not be read again
   */
  public List<PendingMessage> due(List<PendingMessage> batch) {
    return batch.stream().filter(this::isDue).toList();
  }

  private boolean isDue(PendingMessage pending) {
    PartitionQueue partition = pending.queue().partition;
    if (isErased(pending, partition)) {
      return false;
    }
    if (pending.message.value() == null) {
      pending.message = pending.message.withValue(storedValue(pending, partition));
    }
    if (!pending.skipped && partition.skipped.isEmpty()) {
      return true;
    }
    Object content = decoder.decodeIfReadable(pending.message.topic(), pending.message.value());
    if (content instanceof Unlock unlock && pending.skipped) {
      partition.skipped.add(new StateRecord.Skipped(pending.number, unlock.getId()));
    } else if (content instanceof Unlock unlock) {
      partition.skipped.remove(unlock.getId());
    } else if (content instanceof Reversal reversal
        && reversal.getUnlock() != null
        && partition.skipped.contains(reversal.getUnlock().getId())) {
      return false;
    }
    return !pending.skipped;
  }

  private boolean isErased(PendingMessage pending, PartitionQueue partition) {
    RawMessage message = pending.message;
    int erase = partition.erases.erasedAt(message.player());
    if (erase > 0 && message.life() == RawMessage.UNKNOWN_LIFE) {
      var topic =
          message.topic() == RawMessage.Topic.NOTICES
              ? group.notices(partition.number)
              : group.unlocks(partition.number);
      var record = lookup.find(topic, message.offset(), one -> one.offset() == message.offset());
      pending.message = message.withLife(record == null ? 0 : EraseHeader.in(record.headers()));
    }
    return pending.life() < erase;
  }

  /** Compaction may have replaced the record by a later one with the same value. */
  private byte[] storedValue(PendingMessage pending, PartitionQueue partition) {
    var key = new StateRecord.Key(StateRecord.Kind.UNHANDLED, pending.number);
    byte[] bytes = StateRecordFormat.key(key);
    var state = group.state(partition.number);
    var record = lookup.find(state, pending.storedAt, one -> Arrays.equals(one.key(), bytes));
    if (record != null
        && record.value() != null
        && StateRecordFormat.value(key, record.value()) instanceof StateRecord.Unhandled stored
        && stored.message().value() != null) {
      return stored.message().value();
    }
    throw new KafkaException("%s no longer has message %d.".formatted(state, pending.number));
  }

  @Override
  public void close() {
    lookup.close();
  }
}
