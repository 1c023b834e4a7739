package dev.laurel.topology.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateRestoreListener;

/** Follows how much of their changelogs an instance's tasks have yet to read. */
public final class Restoration implements StateRestoreListener {
  private record Stretch(long from, long end) {}

  private final Map<TopicPartition, Stretch> left = new ConcurrentHashMap<>();
  private final RewoundLog rewound;

  public Restoration(RewoundLog rewound) {
    this.rewound = rewound;
  }

  public long left() {
    return left.values().stream().mapToLong(each -> Math.max(0, each.end - each.from)).sum();
  }

  @Override
  public void onRestoreStart(TopicPartition changelog, String store, long from, long end) {
    rewound.check(from, end);
    left.put(changelog, new Stretch(from, end));
  }

  @Override
  public void onBatchRestored(TopicPartition changelog, String store, long last, long records) {
    left.computeIfPresent(changelog, (same, before) -> new Stretch(last + 1, before.end));
  }

  @Override
  public void onRestoreEnd(TopicPartition changelog, String store, long records) {
    left.remove(changelog);
  }

  @Override
  public void onRestoreSuspended(TopicPartition changelog, String store, long records) {
    left.remove(changelog);
  }
}
