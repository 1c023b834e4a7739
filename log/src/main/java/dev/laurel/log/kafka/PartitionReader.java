package dev.laurel.log.kafka;

import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads a range of one partition's offsets again. */
public interface PartitionReader {
  /** Visits in order what the partition still holds from one offset up to, not with, another. */
  void read(int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor);

  /** For reading one partition bit by bit. */
  interface Reader extends AutoCloseable {
    /**
     * Visits the records from one offset up to another that are at hand. Returns the offset
     * reached.
     */
    long readSome(long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor);

    @Override
    default void close() {}
  }

  Reader open(int partition);

  /** The offset of the first record appended at or after a time; the greatest long if none is. */
  long firstSince(int partition, long time);

  static PartitionReader of(Map<String, Object> cluster, String topic) {
    return new PartitionReader() {
      @Override
      public void read(
          int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
        try (var log = new LogReader(cluster, topic)) {
          log.readBetween(partition, from, to, visitor);
        }
      }

      @Override
      public long firstSince(int partition, long time) {
        try (var log = new LogReader(cluster, topic)) {
          return log.firstSince(partition, time);
        }
      }

      @Override
      public Reader open(int partition) {
        var log = LogReader.inStretches(cluster, topic);
        return new Reader() {
          @Override
          public long readSome(
              long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
            return log.readSome(partition, from, to, visitor);
          }

          @Override
          public void close() {
            log.close();
          }
        };
      }
    };
  }
}
