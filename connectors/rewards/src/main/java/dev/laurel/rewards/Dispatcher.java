package dev.laurel.rewards;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The consumer's loop: fetch into the lanes, let each take turns, commit what they have handled.
 */
final class Dispatcher implements ConsumerRebalanceListener {
  private static final Logger LOG = LoggerFactory.getLogger(RewardConsumer.class);
  private static final Duration IDLE_POLL = Duration.ofMillis(50);
  // Slow handlers must neither put off the commit nor keep the consumer from polling.
  private static final Duration ROUND = Duration.ofSeconds(1);

  private final Consumer<byte[], byte[]> consumer;
  private final Delivery delivery;
  private final Map<TopicPartition, Lane> lanes = new HashMap<>();
  private final Map<TopicPartition, Long> committed = new HashMap<>();
  private volatile boolean stopping;

  Dispatcher(Consumer<byte[], byte[]> consumer, Delivery delivery) {
    this.consumer = consumer;
    this.delivery = delivery;
  }

  /** Returns after {@link #stop}, with what was handled committed and the consumer closed. */
  void run(String topic) {
    try (consumer) {
      consumer.subscribe(List.of(topic), this);
      try {
        while (!stopping) {
          round();
        }
      } finally {
        commit();
      }
    }
  }

  void stop() {
    stopping = true;
  }

  private void round() {
    try {
      fetch();
      openLanes();
      handle();
      commit();
    } catch (RetriableException | RebalanceInProgressException | CommitFailedException passing) {
      LOG.warn("Kafka is not ready; trying again.", passing);
    }
  }

  private void fetch() {
    for (TopicPartition partition : consumer.assignment()) {
      Lane lane = lanes.get(partition);
      if (lane != null && lane.isEmpty()) {
        consumer.resume(List.of(partition));
      } else {
        consumer.pause(List.of(partition));
      }
    }
    ConsumerRecords<byte[], byte[]> records = consumer.poll(anyReady() ? Duration.ZERO : IDLE_POLL);
    lanes.forEach((partition, lane) -> lane.add(records.records(partition)));
  }

  /** Starts each new partition a window early, to learn the ids that were paid before. */
  private void openLanes() {
    Set<TopicPartition> assigned = consumer.assignment();
    if (lanes.keySet().containsAll(assigned)) {
      return;
    }
    Map<TopicPartition, OffsetAndMetadata> stored = consumer.committed(assigned);
    for (TopicPartition partition : assigned) {
      if (!lanes.containsKey(partition)) {
        OffsetAndMetadata offset = stored.get(partition);
        long start = offset == null ? 0 : offset.offset();
        consumer.seek(partition, Math.max(0, start - delivery.repeatWindow()));
        lanes.put(partition, new Lane(delivery, start));
        committed.put(partition, start);
      }
    }
  }

  private void handle() {
    long deadline = System.nanoTime() + ROUND.toNanos();
    while (!stopping && anyReady() && System.nanoTime() - deadline < 0) {
      for (Lane lane : lanes.values()) {
        if (!stopping && lane.isReady()) {
          lane.handleNext();
        }
      }
    }
  }

  private boolean anyReady() {
    return lanes.values().stream().anyMatch(Lane::isReady);
  }

  private void commit() {
    var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
    lanes.forEach(
        (partition, lane) -> {
          if (lane.handledUpTo() > committed.getOrDefault(partition, 0L)) {
            offsets.put(partition, new OffsetAndMetadata(lane.handledUpTo()));
          }
        });
    if (!offsets.isEmpty()) {
      consumer.commitSync(offsets);
      offsets.forEach((partition, offset) -> committed.put(partition, offset.offset()));
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    // Nothing is fetched until the partition has a lane.
    consumer.pause(partitions);
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    try {
      commit();
    } catch (RetriableException | RebalanceInProgressException | CommitFailedException tooLate) {
      LOG.warn("The latest unlocks of {} will be handled again.", partitions, tooLate);
    } finally {
      onPartitionsLost(partitions);
    }
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    lanes.keySet().removeAll(partitions);
    committed.keySet().removeAll(partitions);
  }
}
