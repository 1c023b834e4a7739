package dev.laurel.topology.store;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * Tells whether a local store can still catch up from its changelog. Compaction drops a tombstone
 * {@code delete.retention.ms} after it was written, at the earliest. A store that had not read it
 * by then would keep what was deleted, such as an erased player. For any thread.
 */
public final class StoreFreshness {
  private static final int PATIENCE_MILLIS = 5_000;

  /** A store that has come to this offset lacks no tombstone that was written before this time. */
  private record Complete(long offset, long time) {}

  private final Admin admin;
  private final Map<TopicPartition, Complete> known = new ConcurrentHashMap<>();

  public StoreFreshness(Admin admin) {
    this.admin = admin;
  }

  /**
   * An empty store needs no earlier tombstone, since compaction removes a value before its
   * tombstone.
   */
  public void startsEmpty(TopicPartition changelog, long now) {
    known.put(changelog, new Complete(0, now));
  }

  /**
   * The partitions whose stores may have missed a tombstone.
   *
   * @param positions the next offset that each store would read
   * @param leastRetention what to assume of a topic that keeps its tombstones for less
   */
  public List<TopicPartition> stale(
      Map<TopicPartition, Long> positions, Duration leastRetention, long now) {
    var retentions = new HashMap<String, Long>();
    var latest = new HashMap<TopicPartition, OffsetSpec>();
    var recent = new HashMap<TopicPartition, OffsetSpec>();
    for (TopicPartition changelog : positions.keySet()) {
      long retention =
          retentions.computeIfAbsent(
              changelog.topic(), topic -> Math.max(retention(topic), leastRetention.toMillis()));
      latest.put(changelog, OffsetSpec.latest());
      recent.put(changelog, OffsetSpec.forTimestamp(Math.max(0, now - retention / 2)));
    }
    Map<TopicPartition, ListOffsetsResultInfo> ends = offsets(latest);
    Map<TopicPartition, ListOffsetsResultInfo> firstRecent = offsets(recent);
    positions.forEach(
        (changelog, position) -> {
          ListOffsetsResultInfo record = requireNonNull(firstRecent.get(changelog));
          // The one offset that a whole store leaves unread is its last transaction's marker.
          if (position + 1 >= requireNonNull(ends.get(changelog)).offset()) {
            known.put(changelog, new Complete(position, now));
          } else if (record.offset() >= 0 && record.offset() <= position) {
            known.put(changelog, new Complete(record.offset(), record.timestamp()));
          }
        });
    return positions.entrySet().stream()
        .filter(
            store -> {
              Complete complete = known.get(store.getKey());
              // The last quarter is left for clocks that differ, and for the time to the next look.
              long safe = requireNonNull(retentions.get(store.getKey().topic())) / 4 * 3;
              return complete == null
                  || store.getValue() < complete.offset()
                  || now - complete.time() > safe;
            })
        .map(Map.Entry::getKey)
        .toList();
  }

  private Map<TopicPartition, ListOffsetsResultInfo> offsets(
      Map<TopicPartition, OffsetSpec> asked) {
    // Nothing in or behind an open transaction has been compacted.
    var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(PATIENCE_MILLIS);
    return await(admin.listOffsets(asked, options).all());
  }

  private long retention(String topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    var options = new DescribeConfigsOptions().timeoutMs(PATIENCE_MILLIS);
    var settings = await(admin.describeConfigs(List.of(resource), options).all()).get(resource);
    return Long.parseLong(
        requireNonNull(settings).get(TopicConfig.DELETE_RETENTION_MS_CONFIG).value());
  }
}
