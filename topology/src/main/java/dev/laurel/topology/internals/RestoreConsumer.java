package dev.laurel.topology.internals;

import dev.laurel.topology.store.StoreFreshness;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The consumer by which Kafka Streams fills every store, active or standby. It reports the position
 * of a store that may have missed a tombstone as out of range, upon which Streams empties the store
 * and restores it from the start.
 */
public final class RestoreConsumer extends KafkaConsumer<byte[], byte[]> {
  private static final Duration CHECK = Duration.ofMinutes(1);
  // For a store that is being read into. With less, a restore might start over without end.
  private static final Duration LEAST_RETENTION = Duration.ofHours(1);

  private final StoreFreshness freshness;
  private final LongSupplier clock;
  private final Consumer<String> remarks;
  // What has been handed on, which lags behind the consumer's own position during a poll.
  private final Map<TopicPartition, Long> positions = new HashMap<>();
  private final Set<TopicPartition> resumed = new HashSet<>();
  private long checked;

  public RestoreConsumer(
      Map<String, Object> settings,
      StoreFreshness freshness,
      LongSupplier clock,
      Consumer<String> remarks) {
    super(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    this.freshness = freshness;
    this.clock = clock;
    this.remarks = remarks;
    checked = clock.getAsLong();
  }

  @Override
  public void seek(TopicPartition changelog, long offset) {
    super.seek(changelog, offset);
    positions.put(changelog, offset);
    resumed.add(changelog);
  }

  @Override
  public void seekToBeginning(Collection<TopicPartition> changelogs) {
    super.seekToBeginning(changelogs);
    for (TopicPartition changelog : changelogs) {
      freshness.startsEmpty(changelog, clock.getAsLong());
      positions.put(changelog, 0L);
      resumed.remove(changelog);
    }
  }

  /** Checks after the fetch, since the process may be suspended for days at any point before. */
  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    ConsumerRecords<byte[], byte[]> polled = super.poll(timeout);
    Map<TopicPartition, Long> stale;
    try {
      stale = stale();
    } catch (RetriableException unanswered) {
      rewind(polled);
      return ConsumerRecords.empty();
    }
    if (!stale.isEmpty()) {
      rewind(polled);
      remarks.accept(
          "The local copy of %s is too old to catch up safely, and is restored anew."
              .formatted(
                  String.join(", ", stale.keySet().stream().map(Object::toString).toList())));
      throw new OffsetOutOfRangeException(stale);
    }
    polled.nextOffsets().forEach((changelog, next) -> positions.put(changelog, next.offset()));
    return polled;
  }

  private Map<TopicPartition, Long> stale() {
    long now = clock.getAsLong();
    boolean due = Math.abs(now - checked) >= CHECK.toMillis();
    if (resumed.isEmpty() && !due) {
      return Map.of();
    }
    positions.keySet().retainAll(assignment());
    resumed.retainAll(positions.keySet());
    var stale = new HashSet<>(freshness.stale(positionsOf(resumed), Duration.ZERO, now));
    if (due) {
      stale.addAll(freshness.stale(positions, LEAST_RETENTION, now));
      checked = now;
    }
    resumed.clear();
    resumed.addAll(stale);
    return positionsOf(stale);
  }

  private Map<TopicPartition, Long> positionsOf(Set<TopicPartition> changelogs) {
    var some = new HashMap<>(positions);
    some.keySet().retainAll(changelogs);
    return some;
  }

  private void rewind(ConsumerRecords<byte[], byte[]> polled) {
    for (TopicPartition changelog : polled.nextOffsets().keySet()) {
      long position = positions.getOrDefault(changelog, 0L);
      if (position == 0) {
        super.seekToBeginning(List.of(changelog));
      } else {
        super.seek(changelog, position);
      }
    }
  }
}
