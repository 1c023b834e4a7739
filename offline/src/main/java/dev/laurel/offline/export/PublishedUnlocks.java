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
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.UnlockSerde;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;

/** The committed unlocks up to where their topic ended when this was opened, but for the erased. */
public final class PublishedUnlocks implements ExportSource<Unlock> {
  private final UnlockSerde serde = new UnlockSerde();
  private final List<OffsetRange> spans;
  private final Commands commands;
  private final LogReader reader;
  private List<Position> from = List.of();
  private int partition;

  public PublishedUnlocks(Map<String, Object> cluster, Topics topics) {
    spans = OffsetRange.of(cluster, topics.unlocks());
    try (var log = new CommandLog(cluster, topics)) {
      commands = log.read();
    }
    reader = new LogReader(cluster, topics.unlocks());
  }

  @Override
  public List<Item<Unlock>> next() {
    var items = new ArrayList<Item<Unlock>>();
    while (items.isEmpty() && partition < spans.size()) {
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
    if (!Position.canResume(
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

  private void read(ConsumerRecord<byte[], byte[]> record, List<Item<Unlock>> items) {
    Unlock unlock = decode(record);
    if (!commands.erasedSince(unlock.player(), record.headers())) {
      items.add(new Item<>(partition, record.offset(), 0, unlock));
    }
  }

  private Unlock decode(ConsumerRecord<byte[], byte[]> record) {
    try {
      return AvroForms.fromAvro(
          serde.decode(record.value() == null ? new byte[0] : record.value()));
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
