package dev.laurel.topology.store;

import static dev.laurel.log.kafka.KafkaFutures.await;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;

/**
 * Detects a changelog that was restored from a backup after the local stores were built. Offsets
 * cannot show that: other instances may have written past them again. The time of its latest commit
 * can, since no other history has a record of that instant.
 */
public record ChangelogMarker(Admin admin, String changelog, int partitions) {
  private static final int PATIENCE_MILLIS = 1_000;

  /** The changelog has a record with this timestamp in this partition. */
  public record Sighting(int partition, long time) {}

  /** Nothing if the changelog is empty, or the cluster does not say at once. */
  public Optional<Sighting> look() {
    var asked = new HashMap<TopicPartition, OffsetSpec>();
    for (int partition = 0; partition < partitions; partition++) {
      asked.put(new TopicPartition(changelog, partition), OffsetSpec.maxTimestamp());
    }
    try {
      return await(
              admin.listOffsets(asked, new ListOffsetsOptions().timeoutMs(PATIENCE_MILLIS)).all())
          .entrySet()
          .stream()
          .map(latest -> new Sighting(latest.getKey().partition(), latest.getValue().timestamp()))
          .filter(sighting -> sighting.time() >= 0)
          .reduce((one, other) -> one.time() >= other.time() ? one : other);
    } catch (RetriableException unanswered) {
      return Optional.empty();
    }
  }

  /** False too if compaction has taken the record, which costs only a needless restore. */
  boolean confirms(Sighting sighting) {
    var partition = new TopicPartition(changelog, sighting.partition());
    var asked = Map.of(partition, OffsetSpec.forTimestamp(sighting.time()));
    return await(admin.listOffsets(asked).partitionResult(partition)).timestamp()
        == sighting.time();
  }
}
