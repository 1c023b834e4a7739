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
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final @Nullable Set<String> ids;
  private final boolean withTakeBacks;

  private @Nullable Map<String, Instant> takeBacks;

  private final UnlockSerde serde = new UnlockSerde();
  private final List<OffsetRange> spans;
  private final Commands commands;
  private final LogReader reader;
  private List<Position> from = List.of();
  private int partition;

  /** With a player, it reads only the partitions of their account and its guests. */
  public PublishedUnlocks(
      Map<String, Object> cluster, Topics topics, @Nullable String player, boolean withTakeBacks) {
    this.cluster = cluster;
    this.topics = topics;

    this.withTakeBacks = withTakeBacks;
    spans = OffsetRange.of(cluster, topics.unlocks());
    try (var log = new CommandLog(cluster, topics)) {
      commands = log.read();
    }
    reader = new LogReader(cluster, topics.unlocks());
    ids = player == null ? null : Set.copyOf(commands.merges().idsOf(player, commands.size()));
  }

  @Override
  public List<Item<Paid>> next() {
    var items = new ArrayList<Item<Paid>>();
    while (items.isEmpty() && partition < spans.size()) {
      if (!isWanted(partition)
          || !reader.readMore(
              partition, spans.get(partition).end(), record -> read(record, items))) {
        partition++;

        turn();
      }
    }
    return items;
  }

  private boolean isWanted(int number) {
    return ids == null || ids.stream().anyMatch(id -> Topics.partition(id, spans.size()) == number);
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
    if (ids != null && !ids.contains(new String(record.key(), StandardCharsets.UTF_8))) {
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
