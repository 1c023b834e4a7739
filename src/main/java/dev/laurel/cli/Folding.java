package dev.laurel.cli;

import static dev.laurel.history.log.Answers.await;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.laurel.schemas.Topics;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.Settlement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
   * Returns once the events are folded, their races are settled, what those gave is folded too, and
   * any reader can see what came of it all.
   *
   * @param patience how long the game may be without a running instance
   * @param onLeft hears, again and again, how many records of the events topic are still to fold
   */
  void awaitFolded(SentOffsets sent, Duration patience, LongConsumer onLeft)
      throws InterruptedException {
    var watch = new Watch(patience, onLeft);
    var ends = new HashMap<TopicPartition, Long>();
    sent.ends()
        .forEach((partition, end) -> ends.put(new TopicPartition(topics.events(), partition), end));
    for (long left; (left = left(ends, committed())) > 0; ) {
      watch.pause(left);
    }
    if (await(admin.listTopics().names()).contains(Settlement.topic(topics))) {
      awaitSettled(watch);
    }
    awaitVisible();
  }

  /** In rounds, since a result may count for another ordered achievement. */
  private void awaitSettled(Watch watch) throws InterruptedException {
    long receipt = awaitEvents(watch);
    for (int round = 0, rounds = 1; round < rounds; round++) {
      Map<TopicPartition, Long> ends = ends(List.of(Settlement.topic(topics)), READ_UNCOMMITTED);
      while ((rounds = roundsIfSettled(ends, receipt)) == 0) {
        watch.pause(0);
      }
      receipt = awaitEvents(watch);
    }
  }

  /** Waits for all that the events topic holds now, and returns its latest receipt. */
  private long awaitEvents(Watch watch) throws InterruptedException {
    Map<TopicPartition, Long> ends = ends(List.of(topics.events()), READ_UNCOMMITTED);
    var latest = new HashMap<TopicPartition, OffsetSpec>();
    ends.keySet().forEach(partition -> latest.put(partition, OffsetSpec.maxTimestamp()));
    var stamps = await(admin.listOffsets(latest).all()).values();
    while (left(ends, committed()) > 0) {
      watch.pause(0);
    }
    return stamps.stream().mapToLong(stamp -> stamp.timestamp()).max().orElseThrow();
  }

  /** Zero until every ordered task has read to its end and settled all up to this receipt. */
  private int roundsIfSettled(Map<TopicPartition, Long> ends, long receipt) {
    Map<TopicPartition, OffsetAndMetadata> committed = committed();
    return left(ends, committed) > 0
        ? 0
        : ends.keySet().stream()
            .map(partition -> Optional.ofNullable(committed.get(partition)).flatMap(Settlement::in))
            .mapToInt(at -> at.filter(s -> s.before() > receipt).map(Settlement::rounds).orElse(0))
            .min()
            .orElseThrow();
  }

  private Map<TopicPartition, OffsetAndMetadata> committed() {
    return await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
  }

  private static long left(
      Map<TopicPartition, Long> ends, Map<TopicPartition, OffsetAndMetadata> committed) {
    long left = 0;
    for (Map.Entry<TopicPartition, Long> end : ends.entrySet()) {
      OffsetAndMetadata offset = committed.get(end.getKey());
      left += Math.max(0, end.getValue() - (offset == null ? 0 : offset.offset()));
    }
    return left;
  }

  /** Gives up a wait that no instance is there to end. */
  private final class Watch {
    private final Duration patience;
    private final LongConsumer onLeft;
    private long lastSeen = System.nanoTime();

    Watch(Duration patience, LongConsumer onLeft) {
      this.patience = patience;
      this.onLeft = onLeft;
    }

    void pause(long left) throws InterruptedException {
      onLeft.accept(left);
      if (hasInstance()) {
        lastSeen = System.nanoTime();
      } else if (System.nanoTime() - lastSeen > patience.toNanos()) {
        throw Failure.failed(
            "No instance of %s is running. The events are stored, and `laurel run` will fold them."
                .formatted(topics.game()));
      }
      Thread.sleep(GLANCE.toMillis());
    }
  }

  private boolean hasInstance() {
    return await(admin.listGroups().all()).stream()
        .filter(listing -> listing.groupId().equals(group))
        .flatMap(listing -> listing.groupState().stream())
        .anyMatch(state -> state != GroupState.EMPTY && state != GroupState.DEAD);
  }

  /** A transaction's offsets can show a moment before its records do in other partitions. */
  private void awaitVisible() throws InterruptedException {
    List<String> outputs = List.of(topics.unlocks(), topics.notices(), topics.rejects());
    Map<TopicPartition, Long> written = ends(outputs, READ_UNCOMMITTED);
    while (ends(outputs, READ_COMMITTED).entrySet().stream()
        .anyMatch(visible -> visible.getValue() < written.getOrDefault(visible.getKey(), 0L))) {
      Thread.sleep(GLANCE.toMillis());
    }
  }

  private Map<TopicPartition, Long> ends(List<String> names, IsolationLevel level) {
    var of = new HashMap<TopicPartition, OffsetSpec>();
    for (var topic : await(admin.describeTopics(names).allTopicNames()).values()) {
      for (var partition : topic.partitions()) {
        of.put(new TopicPartition(topic.name(), partition.partition()), OffsetSpec.latest());
      }
    }
    var ends = new HashMap<TopicPartition, Long>();
    await(admin.listOffsets(of, new ListOffsetsOptions(level)).all())
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }
}
