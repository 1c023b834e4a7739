package dev.laurel.log.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * A topic of the game's own, read as a member of a consumer group: committed records only, and from
 * where the group stopped. For one thread.
 */
public final class SourceTopic implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Long> ends;
  private final Set<TopicPartition> toRewind = new HashSet<>();
  private boolean joined;
  private boolean moved;

  /**
   * Joins the group.
   *
   * @throws UnknownTopicOrPartitionException if there is no such topic
   */
  public SourceTopic(
      Map<String, Object> cluster, String topic, String group, boolean fromBeginning) {
    Map<String, Object> settings = LogReader.settings(cluster);
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    // How long a restart waits for the partitions of a reader that was killed.
    settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    settings.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    try {
      LogReader.partitions(consumer, topic);
      ends = OffsetRange.ends(cluster, topic);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
    if (fromBeginning) {
      toRewind.addAll(ends.keySet());
    }
    consumer.subscribe(List.of(topic), new Assignments());
  }

  /**
   * Offers the next records, each partition's in order. One that is not taken comes again, with all
   * that follow it.
   */
  public void poll(Predicate<ConsumerRecord<byte[], byte[]>> taker) {
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
    moved = !records.nextOffsets().isEmpty();
    for (TopicPartition partition : records.partitions()) {
      for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
        if (!taker.test(record)) {
          consumer.seek(partition, record.offset());
          break;
        }
      }
    }
  }

  /** Says that all that was taken is safe elsewhere. */
  public void commit() {
    try {
      if (moved) {
        consumer.commitSync();
      }
    } catch (CommitFailedException | RebalanceInProgressException reassigned) {
      // Whoever gets the partitions reads those records again, which makes resends of them.
    }
  }

  /** Whether its share has been taken up to the end that the topic had when this was opened. */
  public boolean isAtEnd() {
    return joined
        && consumer.assignment().stream()
            .allMatch(at -> consumer.position(at) >= ends.getOrDefault(at, 0L));
  }

  @Override
  public void close() {
    consumer.close();
  }

  private final class Assignments implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      joined = true;
      for (TopicPartition partition : partitions) {
        if (toRewind.remove(partition)) {
          consumer.seekToBeginning(List.of(partition));
        }
      }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      joined = false;
    }
  }
}
