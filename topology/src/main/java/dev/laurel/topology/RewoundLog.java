package dev.laurel.topology;

import java.nio.file.Path;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateRestoreListener;

/**
 * Stops an instance whose stores are ahead of their changelog. Streams would take them as restored,
 * and events that the log has yet to fold would pass for resends. The failure leaves the {@link
 * LocalState} in doubt, so the next start restores it.
 */
record RewoundLog(Path state) implements StateRestoreListener {
  @Override
  public void onRestoreStart(TopicPartition changelog, String store, long from, long end) {
    if (from > end) {
      throw PipelineException.failure(
          ("The state in %s is newer than the log in Kafka, as after a restored backup or a power"
                  + " cut. Start again, and it is rebuilt from the log.")
              .formatted(state));
    }
  }

  @Override
  public void onBatchRestored(TopicPartition changelog, String store, long to, long records) {}

  @Override
  public void onRestoreEnd(TopicPartition changelog, String store, long records) {}
}
