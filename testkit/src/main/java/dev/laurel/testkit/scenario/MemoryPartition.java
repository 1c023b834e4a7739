package dev.laurel.testkit.scenario;

import dev.laurel.log.kafka.PartitionReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** An events topic of one partition, on the heap. */
final class MemoryPartition implements PartitionReader {
  private final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();

  ConsumerRecord<byte[], byte[]> append(byte[] value, long time, Header... headers) {
    var record =
        new ConsumerRecord<>(
            "events",
            0,
            records.size(),
            time,
            TimestampType.LOG_APPEND_TIME,
            0,
            value.length,
            new byte[0],
            value,
            new RecordHeaders(headers),
            Optional.empty());
    records.add(record);
    return record;
  }

  @Override
  public void read(
      int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    for (long offset = from; offset < Math.min(to, records.size()); offset++) {
      visitor.accept(records.get((int) offset));
    }
  }

  @Override
  public Reader open(int partition) {
    return (from, to, visitor) -> {
      read(partition, from, to, visitor);
      return to;
    };
  }

  @Override
  public long firstSince(int unused, long time) {
    return records.stream()
        .filter(record -> record.timestamp() >= time)
        .mapToLong(ConsumerRecord::offset)
        .findFirst()
        .orElse(Long.MAX_VALUE);
  }
}
