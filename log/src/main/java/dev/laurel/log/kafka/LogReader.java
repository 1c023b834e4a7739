package dev.laurel.log.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Reads the committed records of one topic from its start, each partition in order. It joins no
 * group and leaves no offsets behind. For one thread.
 */
public final class LogReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration MOMENT = Duration.ofMillis(2);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

  private final Map<String, Object> cluster;
  private final String topic;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<TopicPartition> partitions;
  private long reached = -1;
  private long lastHeard;

  /**
   * Opens the topic, to read what it already holds.
   *
   * @param cluster Kafka client settings: where the cluster is, and how to log in
   * @throws UnknownTopicOrPartitionException if it does not exist
   */
  public LogReader(Map<String, Object> cluster, String topic) {
    this(cluster, topic, MOMENT);
  }

  /** The same, to wait in {@link #poll} for more. */
  public static LogReader following(Map<String, Object> cluster, String topic) {
    return new LogReader(cluster, topic, POLL);
  }

  /** The same, to read whole partitions one after another. It asks for much at a time. */
  public static LogReader inBulk(Map<String, Object> cluster, String topic) {
    var settings = new HashMap<>(cluster);
    settings.putIfAbsent(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 8 << 20);
    // The system then sizes it.
    settings.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    return new LogReader(settings, topic);
  }

  /** The same, to read short stretches. It unpacks few records past the end of each. */
  public static LogReader inStretches(Map<String, Object> cluster, String topic) {
    var settings = new HashMap<>(cluster);
    // A few milliseconds of folding, which is the least that a backfill's slice can take.
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1_024);
    return new LogReader(settings, topic);
  }

  private LogReader(Map<String, Object> cluster, String topic, Duration fetchWait) {
    Map<String, Object> settings = settings(cluster);
    // The consumer fetches ahead, so this is lost at the end of each partition that is read.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) fetchWait.toMillis());
    this.cluster = cluster;
    this.topic = topic;
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    try {
      partitions = partitions(consumer, topic);
      consumer.assign(partitions);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** For a consumer of committed records that commits nothing by itself. */
  static Map<String, Object> settings(Map<String, Object> cluster) {
    var settings = new HashMap<>(cluster);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    settings.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    settings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10_000);
    // A question about the end waits behind an idle fetch on the same connection.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
    return settings;
  }

  static List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, String topic) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    if (partitions.isEmpty()) {
      throw new UnknownTopicOrPartitionException("The cluster has no topic " + topic + ".");
    }
    return partitions;
  }

  /**
   * Visits what has not been read yet, at least up to the end that the topic has now. It waits for
   * open transactions, since a dead writer's hides all that others have committed after it began.
   */
  public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    readTo(OffsetRange.ends(cluster, topic), visitor);
  }

  /**
   * The same, but it stops at an open transaction, and asks less of the cluster. For a topic with
   * no transactions, or a reader that goes on reading.
   */
  public void readVisible(Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    readTo(consumer.endOffsets(partitions), visitor);
  }

  /**
   * Like {@link #readToEnd}, for one partition from an offset on. From then on the reader is good
   * only for more of this.
   */
  public void readFrom(int partition, long from, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    var only = new TopicPartition(topic, partition);
    turnTo(partition, from);
    readTo(Map.of(only, OffsetRange.of(cluster, topic).get(partition).end()), visitor);
  }

  /**
   * Visits what one partition still holds from an offset up to, not with, another, and returns
   * where that ended. An open transaction ends it early, so that none is seen in part. From then on
   * the reader is good only for more of this.
   */
  public long readBetween(
      int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    var only = new TopicPartition(topic, partition);
    turnTo(partition, from);
    long end = Math.min(to, consumer.endOffsets(List.of(only)).getOrDefault(only, to));
    readTo(
        Map.of(only, end),
        record -> {
          if (record.offset() < end) {
            visitor.accept(record);
          }
        });
    return end;
  }

  /** Has {@link #readMore} go on at this offset. */
  public void turnTo(int partition, long offset) {
    var only = new TopicPartition(topic, partition);
    consumer.assign(List.of(only));
    consumer.seek(only, offset);
  }

  /**
   * Visits one partition's next few records before an offset, waiting for transactions that are
   * open below it. False if none was left. From then on the reader is good only for more of this.
   */
  public boolean readMore(
      int partition, long end, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    var only = new TopicPartition(topic, partition);
    if (!consumer.assignment().equals(Set.of(only))) {
      consumer.assign(List.of(only));
    }
    long position = consumer.position(only);
    if (position >= end) {
      return false;
    }
    readTo(
        Map.of(only, position + 1),
        record -> {
          if (record.offset() < end) {
            visitor.accept(record);
          }
        });
    return true;
  }

  /**
   * Visits those of one partition's records, from an offset up to another, that are at hand or come
   * within a moment. Returns the offset reached. From then on the reader is good only for more of
   * this.
   */
  long readSome(
      int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    var only = new TopicPartition(topic, partition);
    if (reached != from) {
      turnTo(partition, from);
    }
    long before = reached == from ? from : -1;
    poll(
        MOMENT,
        record -> {
          if (record.offset() < to) {
            visitor.accept(record);
          }
        });
    reached = consumer.position(only);
    if (reached != before) {
      lastHeard = System.nanoTime();
    }
    requireHeard();
    return Math.min(reached, to);
  }

  private void readTo(
      Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    long left = left(ends);
    lastHeard = System.nanoTime();
    while (left > 0) {
      poll(POLL, visitor);
      long before = left;
      left = left(ends);
      if (left < before) {
        lastHeard = System.nanoTime();
      }
      requireHeard();
    }
  }

  private void requireHeard() {
    if (System.nanoTime() - lastHeard > LONGEST_SILENCE.toNanos()) {
      throw new TimeoutException(
          "The cluster sent nothing of %s for %d s. A broker is down, or a writer has left a transaction open."
              .formatted(topic, LONGEST_SILENCE.toSeconds()));
    }
  }

  /** Passes over what the topic holds now. */
  public void skipToEnd() {
    consumer.endOffsets(partitions).forEach(consumer::seek);
  }

  /** The same, except for about so many offsets, taken evenly from the partitions' ends. */
  public void skipToLast(int offsets) {
    Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
    int each = offsets / partitions.size();
    consumer
        .endOffsets(partitions)
        .forEach(
            (one, end) -> consumer.seek(one, Math.max(starts.getOrDefault(one, 0L), end - each)));
  }

  /** Visits the next records, waiting at most this long for any. */
  public void poll(Duration timeout, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    consumer.poll(timeout).forEach(visitor);
  }

  private long left(Map<TopicPartition, Long> ends) {
    long left = 0;
    for (var end : ends.entrySet()) {
      left += Math.max(0, end.getValue() - consumer.position(end.getKey()));
    }
    return left;
  }

  /** See {@link PartitionReader#firstSince}. */
  long firstSince(int partition, long time) {
    var at = new TopicPartition(topic, partition);
    OffsetAndTimestamp found = consumer.offsetsForTimes(Map.of(at, time)).get(at);
    return found == null ? Long.MAX_VALUE : found.offset();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ofMillis(200)));
  }
}
