package dev.laurel.offline.export;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Commands;
import dev.laurel.log.interpreter.Position;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.OffsetRange;
import dev.laurel.offline.export.ExportSource.Item;
import dev.laurel.schemas.RecordSerde;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.UnlockSerde;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** The committed unlocks up to where their topic ended when this was opened, but for the erased. */
public final class PublishedUnlocks implements ExportSource<PublishedUnlocks.Paid> {
  /**
   * One row.
   *
   * @param takenBack null if it stands, or if take-backs were not asked for
   */
  public record Paid(Unlock unlock, @Nullable Instant takenBack) {}

  private final Map<String, Object> cluster;
  private final Topics topics;
  private final @Nullable String player;
  private final boolean withTakeBacks;
  private final int lastPartition;
  private @Nullable Map<String, Instant> takeBacks;

  private final UnlockSerde serde = new UnlockSerde();
  private final List<OffsetRange> spans;
  private final Commands commands;
  private final LogReader reader;
  private List<Position> from = List.of();
  private int partition;

  /** With a player, it reads only the partition that has theirs. */
  public PublishedUnlocks(
      Map<String, Object> cluster, Topics topics, @Nullable String player, boolean withTakeBacks) {
    this.cluster = cluster;
    this.topics = topics;
    this.player = player;
    this.withTakeBacks = withTakeBacks;
    spans = OffsetRange.of(cluster, topics.unlocks());
    try (var log = new CommandLog(cluster, topics)) {
      commands = log.read();
    }
    reader = new LogReader(cluster, topics.unlocks());
    partition = player == null ? 0 : Topics.partition(player, spans.size());
    lastPartition = player == null ? spans.size() - 1 : partition;
  }

  @Override
  public List<Item<Paid>> next() {
    var items = new ArrayList<Item<Paid>>();
    while (items.isEmpty() && partition <= lastPartition) {
      if (!reader.readMore(partition, spans.get(partition).end(), record -> read(record, items))) {
        partition++;

        turn();
      }
    }
    return items;
  }

  private void turn() {
    if (partition < from.size()) {
      reader.turnTo(
          partition, Math.max(spans.get(partition).start(), from.get(partition).offset() + 1));
    }
  }

  @Override
  public boolean resume(List<Position> positions) {
    // A take-back changes a row that an earlier export may have written.
    if (withTakeBacks
        || !Position.canResume(
            positions, spans.stream().mapToLong(OffsetRange::end).toArray(), commands)) {
      return false;
    }
    from = positions;
    turn();
    return true;
  }

  @Override
  public List<Position> finish() {
    return spans.stream()
        .map(span -> new Position(span.end() - 1, 0, commands.latest().sequence()))
        .toList();
  }

  private void read(ConsumerRecord<byte[], byte[]> record, List<Item<Paid>> items) {
    if (player != null && !Arrays.equals(record.key(), Topics.key(player))) {
      return;
    }
    Unlock unlock = AvroForms.fromAvro(decode(serde, record));
    if (!commands.erasedSince(unlock.player(), record.headers())) {
      Instant takenBack = withTakeBacks ? takeBacks().get(unlock.id()) : null;
      items.add(
          new Item<>(
              partition, record.offset(), takenBack == null ? 0 : 1, new Paid(unlock, takenBack)));
    }
  }

  /**
   * When each unlock was taken back, by its id. A merged guest's take-backs lie in another
   * partition.
   */
  private Map<String, Instant> takeBacks() {
    if (takeBacks == null) {
      var times = new HashMap<String, Instant>();
      var reversals = new ReversalSerde();
      try (var log = new LogReader(cluster, topics.reversals())) {
        log.readToEnd(
            record -> {
              Reversal reversal = decode(reversals, record);
              if (reversal.getUnlock() != null) {
                times.put(reversal.getUnlock().getId(), reversal.getTime());
              }
            });
      }
      takeBacks = times;
    }
    return takeBacks;
  }

  private <T extends SpecificRecordBase> T decode(
      RecordSerde<T> with, ConsumerRecord<byte[], byte[]> record) {
    try {
      return with.decode(record.value() == null ? new byte[0] : record.value());
    } catch (SerializationException unreadable) {
      throw LaurelException.failed(
          "%s-%d, offset %d: %s"
              .formatted(record.topic(), partition, record.offset(), unreadable.getMessage()));
    }
  }

  @Override
  public boolean isWhole() {
    return spans.stream().allMatch(span -> span.start() == 0);
  }

  @Override
  public void close() {
    reader.close();
  }
}
