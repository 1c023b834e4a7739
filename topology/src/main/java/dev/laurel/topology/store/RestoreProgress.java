package dev.laurel.topology.store;

import dev.laurel.engine.LaurelException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateRestoreListener;

/** Follows how much of their changelogs an instance's tasks have yet to read. */
public final class RestoreProgress implements StateRestoreListener {
  private record Stretch(long from, long end) {}

  private final Map<TopicPartition, Stretch> left = new ConcurrentHashMap<>();
  private final Path state;

  public RestoreProgress(Path state) {
    this.state = state;
  }

  public long left() {
    return left.values().stream().mapToLong(each -> Math.max(0, each.end - each.from)).sum();
  }

  /**
   * Stops an instance whose stores are ahead of their changelog. Streams would take them as
   * restored, and events that the log has yet to fold would pass for resends. The failure leaves
   * the {@link LocalState} in doubt, so the next start restores it. This is for a rewind too recent
   * for the {@link ChangelogMarker}.
   */
  @Override
  public void onRestoreStart(TopicPartition changelog, String store, long from, long end) {
    if (from > end) {
      throw LaurelException.failed(
          ("The state in %s is newer than the log in Kafka, as after a restored backup or a power"
                  + " cut. Start again, and it is rebuilt from the log.")
              .formatted(state));
    }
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
