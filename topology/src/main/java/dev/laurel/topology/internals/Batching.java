package dev.laurel.topology.internals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/**
 * Hands Kafka Streams each run of polled records as one, because its queues and sensors cost about
 * as much for a record as the fold does.
 *
 * <p>A batch has the offset of its first record. Streams commits the offset of the first record
 * that it has not processed, or else the consumer's position, so a commit falls between batches.
 */
public final class Batching implements ConsumerInterceptor<byte[], byte[]> {
  // Small enough that even slow rules reach a commit long before the transaction times out.
  public static final int RECORDS = 128;
  private static final String HEADER = "laurel.batch";
  // Known by identity, which no record from a producer can imitate.
  private static final byte[] MARK = new byte[0];

  private record Batch(List<ConsumerRecord<byte[], byte[]>> records) implements Header {
    @Override
    public String key() {
      return HEADER;
    }

    @Override
    public byte[] value() {
      return MARK;
    }
  }

  /** The records of the topic that this one stands for: a batch's, or itself. */
  public static List<ConsumerRecord<byte[], byte[]>> unpack(
      Record<byte[], byte[]> record, ProcessingContext context) {
    if (record.value() == MARK) {
      return unpack(record.headers());
    }
    RecordMetadata place = context.recordMetadata().orElseThrow();
    return List.of(
        new ConsumerRecord<>(
            place.topic(),
            place.partition(),
            place.offset(),
            record.timestamp(),
            TimestampType.LOG_APPEND_TIME,
            ConsumerRecord.NULL_SIZE,
            ConsumerRecord.NULL_SIZE,
            record.key(),
            record.value(),
            record.headers(),
            Optional.empty()));
  }

  /** The records of the batch that has these headers. */
  static List<ConsumerRecord<byte[], byte[]>> unpack(Headers batch) {
    return ((Batch) batch.lastHeader(HEADER)).records();
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> polled) {
    var packed = new HashMap<TopicPartition, List<ConsumerRecord<byte[], byte[]>>>();
    for (TopicPartition partition : polled.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
      var batches = new ArrayList<ConsumerRecord<byte[], byte[]>>();
      for (int from = 0; from < records.size(); from += RECORDS) {
        int to = Math.min(from + RECORDS, records.size());
        batches.add(pack(List.copyOf(records.subList(from, to))));
      }
      packed.put(partition, batches);
    }
    return new ConsumerRecords<>(packed, polled.nextOffsets());
  }

  private static ConsumerRecord<byte[], byte[]> pack(List<ConsumerRecord<byte[], byte[]>> records) {
    ConsumerRecord<byte[], byte[]> first = records.get(0);
    return new ConsumerRecord<>(
        first.topic(),
        first.partition(),
        first.offset(),
        // Streams would drop a record with no timestamp, and with it the whole batch.
        Math.max(0, first.timestamp()),
        first.timestampType(),
        0,
        0,
        MARK,
        MARK,
        new RecordHeaders(new Header[] {new Batch(records)}),
        first.leaderEpoch());
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
