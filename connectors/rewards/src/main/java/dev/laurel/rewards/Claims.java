package dev.laurel.rewards;

import static dev.laurel.rewards.KafkaClients.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** The partitions that the group has given this consumer. Each first has its state read back. */
final class Claims {
  private record Loading(
      SavedState saved, @Nullable OffsetAndMetadata offset, long stateEnd, long unlocksEnd) {}

  private final Delivery delivery;
  private final Group group;
  private final Readers readers;
  private final Uuid topic;
  private final Map<Integer, Loading> loading = new HashMap<>();
  private final Map<Integer, Claim> open = new HashMap<>();
  private boolean withNotices;

  Claims(Delivery delivery, Readers readers, Uuid topic) {
    this.delivery = delivery;
    this.readers = readers;
    this.topic = topic;
    group = delivery.group();
    withNotices = delivery.recipient().wantsNotices();
  }

  Collection<Claim> open() {
    return open.values();
  }

  boolean isLoading() {
    return !loading.isEmpty();
  }

  /** Whether a first handler of notices has come, for which all must be opened anew. */
  boolean lackNotices() {
    return !withNotices && delivery.recipient().wantsNotices();
  }

  void includeNotices() {
    withNotices = true;
  }

  /** Begins to load the partitions that are new, and opens those that are loaded. */
  void update() {
    Set<TopicPartition> added = new HashSet<>(readers.member().assignment());
    added.removeIf(
        one -> open.containsKey(one.partition()) || loading.containsKey(one.partition()));
    if (!added.isEmpty()) {
      beginLoading(added);
    }
    for (var entry : List.copyOf(loading.entrySet())) {
      int partition = entry.getKey();
      if (readers.follower().position(group.state(partition)) >= entry.getValue().stateEnd()) {
        open.put(partition, claim(partition, entry.getValue()));
        loading.remove(partition);
      }
    }
  }

  private void beginLoading(Set<TopicPartition> added) {
    // This waits for a commit that the last consumer still has under way, so it comes first.
    Map<TopicPartition, OffsetAndMetadata> offsets = readers.member().committed(added);
    var ends = new HashMap<TopicPartition, List<Future<Long>>>();
    added.forEach(
        one -> ends.put(one, List.of(readers.end(group.state(one.partition())), readers.end(one))));
    var begun = new HashMap<Integer, Loading>();
    ends.forEach(
        (one, end) ->
            begun.put(
                one.partition(),
                new Loading(
                    new SavedState(), offsets.get(one), await(end.get(0)), await(end.get(1)))));
    loading.putAll(begun);
    follow();
    readers.follower().seekToBeginning(begun.keySet().stream().map(group::state).toList());
    if (withNotices) {
      readers.follower().pause(begun.keySet().stream().map(group::notices).toList());
    }
  }

  private Claim claim(int partition, Loading loaded) {
    var resumption =
        Resumption.of(group, loaded.saved(), loaded.offset(), topic, loaded.unlocksEnd());
    Position start = resumption.position();
    if (!withNotices) {
      start = start.withNotices(Position.UNREAD);
    } else if (start.notices() == Position.UNREAD) {
      // Older ones would come after the unlocks that followed them.
      start = start.withNotices(readers.firstAfter(group.notices(partition), start.time()));
    }
    var claim = new Claim(delivery, readers, topic, partition, start);
    claim.restore(resumption, loaded.saved().all(Entry.Request.class));
    return claim;
  }

  /** Reads the state and notices topics. Whether they had anything. */
  boolean pollFollower(Duration wait) {
    if (open.isEmpty() && loading.isEmpty()) {
      return false;
    }
    ConsumerRecords<byte[], byte[]> records = readers.follower().poll(wait);
    loading.forEach(
        (partition, one) -> records.records(group.state(partition)).forEach(one.saved()::accept));
    open.values().forEach(claim -> claim.accept(records));
    return !records.isEmpty();
  }

  /** Hands out no more of these partitions, and waits a while for their running handlers. */
  void quiet(Collection<TopicPartition> partitions, Duration longest) {
    var lanes = new ArrayList<Lane>();
    for (TopicPartition partition : partitions) {
      Claim claim = open.get(partition.partition());
      if (claim != null) {
        lanes.add(claim.lane());
      }
    }
    delivery.backlog().close(lanes, longest);
  }

  void drop(Collection<TopicPartition> partitions) {
    for (TopicPartition partition : partitions) {
      open.remove(partition.partition());
      loading.remove(partition.partition());
    }
    follow();
  }

  private void follow() {
    var followed = new ArrayList<TopicPartition>();
    for (Set<Integer> partitions : List.of(open.keySet(), loading.keySet())) {
      for (int partition : partitions) {
        followed.add(group.state(partition));
        if (withNotices) {
          followed.add(group.notices(partition));
        }
      }
    }
    readers.follower().assign(followed);
  }

  boolean areCaughtUp() {
    return !open.isEmpty()
        && open.size() == readers.member().assignment().size()
        && open.values().stream().allMatch(Claim::isCaughtUp);
  }
}
