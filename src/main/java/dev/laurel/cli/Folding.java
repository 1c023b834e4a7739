package dev.laurel.cli;

import static dev.laurel.history.log.Answers.await;

import dev.laurel.schemas.Topics;
import dev.laurel.topology.Pipeline;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Watches a game's pipeline from outside, through the offsets that it commits. */
final class Folding {
  private static final Duration GLANCE = Duration.ofMillis(50);

  private final Admin admin;
  private final Topics topics;
  private final String group;

  Folding(Admin admin, Topics topics) {
    this.admin = admin;
    this.topics = topics;
    this.group = Pipeline.group(topics.game());
  }

  /**
   * Returns once the events are folded, and any reader can see what came of them.
   *
   * @param patience how long the game may be without a running instance
   * @param onLeft hears how many records of the events topic are still to fold
   */
  void awaitFolded(SentOffsets sent, Duration patience, LongConsumer onLeft)
      throws InterruptedException {
    long lastSeen = System.nanoTime();
    for (long left; (left = left(sent)) > 0; Thread.sleep(GLANCE.toMillis())) {
      onLeft.accept(left);
      if (hasInstance()) {
        lastSeen = System.nanoTime();
      } else if (System.nanoTime() - lastSeen > patience.toNanos()) {
        throw Failure.failed(
            "No instance of %s is running. The events are stored, and `laurel run` will fold them."
                .formatted(topics.game()));
      }
    }
    awaitVisible();
  }

  private long left(SentOffsets sent) {
    Map<TopicPartition, OffsetAndMetadata> folded =
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    long left = 0;
    for (Map.Entry<Integer, Long> end : sent.ends().entrySet()) {
      OffsetAndMetadata offset = folded.get(new TopicPartition(topics.events(), end.getKey()));
      left += Math.max(0, end.getValue() - (offset == null ? 0 : offset.offset()));
    }
    return left;
  }

  private boolean hasInstance() {
    return await(admin.listGroups().all()).stream()
        .filter(listing -> listing.groupId().equals(group))
        .flatMap(listing -> listing.groupState().stream())
        .anyMatch(state -> state != GroupState.EMPTY && state != GroupState.DEAD);
  }

  /** A transaction's offsets can show a moment before its records do in other partitions. */
  private void awaitVisible() throws InterruptedException {
    var latest = new HashMap<TopicPartition, OffsetSpec>();
    List<String> outputs = List.of(topics.unlocks(), topics.notices(), topics.rejects());
    for (var topic : await(admin.describeTopics(outputs).allTopicNames()).values()) {
      for (var partition : topic.partitions()) {
        latest.put(new TopicPartition(topic.name(), partition.partition()), OffsetSpec.latest());
      }
    }
    Map<TopicPartition, Long> written = ends(latest, IsolationLevel.READ_UNCOMMITTED);
    while (ends(latest, IsolationLevel.READ_COMMITTED).entrySet().stream()
        .anyMatch(visible -> visible.getValue() < written.getOrDefault(visible.getKey(), 0L))) {
      Thread.sleep(GLANCE.toMillis());
    }
  }

  private Map<TopicPartition, Long> ends(Map<TopicPartition, OffsetSpec> of, IsolationLevel level) {
    var ends = new HashMap<TopicPartition, Long>();
    await(admin.listOffsets(of, new ListOffsetsOptions(level)).all())
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }
}
