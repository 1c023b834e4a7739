package dev.laurel.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** Partition 0 of an events topic. Offsets have gaps, as commit markers leave. */
final class MemoryLog implements Stretches {
  final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
  private long next;

  ConsumerRecord<byte[], byte[]> append(byte[] value, long time) {
    next += next % 7 == 0 ? 2 : 1;
    var record =
        new ConsumerRecord<byte[], byte[]>(
            "zoo.events",
            0,
            next,
            time,
            TimestampType.LOG_APPEND_TIME,
            0,
            0,
            null,
            value,
            new RecordHeaders(),
            Optional.empty());
    records.add(record);
    return record;
  }

  @Override
  public void read(
      int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    records.stream().filter(r -> r.offset() >= from && r.offset() < to).forEach(visitor);
  }
}
