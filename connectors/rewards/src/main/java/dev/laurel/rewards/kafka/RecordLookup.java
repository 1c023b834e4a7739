package dev.laurel.rewards.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads single records again, for the handler threads. It connects when it is first asked. */
public final class RecordLookup implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration LONGEST_SEARCH = Duration.ofSeconds(15);

  private final KafkaClients clients;

  // The next record that is asked for usually came with the last.
  private final Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> fetched = new HashMap<>();
  private @Nullable Consumer<byte[], byte[]> reader;
  private boolean closed;

  /** Opens no connection yet. */
  public RecordLookup(KafkaClients clients) {
    this.clients = clients;
  }

  /** The first wanted record from an offset on, or null if the partition has none. */
  public synchronized @Nullable ConsumerRecord<byte[], byte[]> find(
      TopicPartition partition, long from, Predicate<ConsumerRecord<byte[], byte[]>> wanted) {
    ConsumerRecord<byte[], byte[]> found = amongFetched(partition, from, wanted);
    if (found != null) {
      return found;
    }
    Consumer<byte[], byte[]> consumer = reader();
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long deadline = System.nanoTime() + LONGEST_SEARCH.toNanos();
    long end = consumer.endOffsets(List.of(partition), LONGEST_SEARCH).getOrDefault(partition, 0L);
    while (found == null && consumer.position(partition) < end) {
      if (System.nanoTime() - deadline > 0) {
        throw new TimeoutException("Cannot read " + partition + ".");
      }
      fetched.put(partition, consumer.poll(POLL).records(partition));
      found = amongFetched(partition, from, wanted);
    }
    return found;
  }

  private @Nullable ConsumerRecord<byte[], byte[]> amongFetched(
      TopicPartition partition, long from, Predicate<ConsumerRecord<byte[], byte[]>> wanted) {
    return fetched.getOrDefault(partition, List.of()).stream()
        .filter(record -> record.offset() >= from && wanted.test(record))
        .findFirst()
        .orElse(null);
  }

  private Consumer<byte[], byte[]> reader() {
    if (closed) {
      throw new KafkaException("The consumer has stopped.");
    }
    if (reader == null) {
      reader = clients.reader();
    }
    return reader;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (reader != null) {
      reader.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
