package dev.laurel.http.read;

import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.schemas.UnlockSerde;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;

/** The game's latest unlocks, left as the topic has them until someone looks. For any thread. */
final class RecentUnlocks {
  private static final int MOST_BYTES = 8 << 20;
  private static final int MOST_SHOWN_A_SECOND = 100;
  private static final UnlockSerde SERDE = new UnlockSerde();
  private static final Comparator<ConsumerRecord<byte[], byte[]>> OLDEST_FIRST =
      Comparator.<ConsumerRecord<byte[], byte[]>>comparingLong(ConsumerRecord::timestamp)
          .thenComparingInt(ConsumerRecord::partition)
          .thenComparingLong(ConsumerRecord::offset);

  private final PriorityQueue<ConsumerRecord<byte[], byte[]>> latest =
      new PriorityQueue<>(OLDEST_FIRST);
  private long bytes;
  private long second;
  private int shown;

  synchronized void add(ConsumerRecord<byte[], byte[]> record) {
    latest.add(record);
    bytes += record.serializedValueSize();
    while (latest.size() > Page.MOST || bytes > MOST_BYTES) {
      bytes -= latest.remove().serializedValueSize();
    }
  }

  /** Whether one more may be streamed in this second. No one can read more. */
  synchronized boolean hasRoom() {
    long now = System.nanoTime() / 1_000_000_000;
    shown = now == second ? shown + 1 : 1;
    second = now;
    return shown <= MOST_SHOWN_A_SECOND;
  }

  synchronized List<ConsumerRecord<byte[], byte[]>> newestFirst() {
    return latest.stream().sorted(OLDEST_FIRST.reversed()).toList();
  }

  /** Nothing for a record that is not Laurel's. */
  static Optional<Unlock> unlock(ConsumerRecord<byte[], byte[]> record) {
    try {
      return Optional.of(AvroForms.fromAvro(SERDE.decode(record.value())));
    } catch (SerializationException stray) {
      return Optional.empty();
    }
  }
}
