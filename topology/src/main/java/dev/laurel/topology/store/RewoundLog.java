package dev.laurel.topology.store;

import dev.laurel.engine.LaurelException;
import java.nio.file.Path;

/**
 * Stops an instance whose stores are ahead of their changelog. Streams would take them as restored,
 * and events that the log has yet to fold would pass for resends. The failure leaves the {@link
 * LocalState} in doubt, so the next start restores it. This is for a rewind too recent for the
 * {@link ChangelogMarker}.
 */
public record RewoundLog(Path state) {
  /** For a restore from the offset of the store to the end of its changelog. */
  void check(long from, long end) {
    if (from > end) {
      throw LaurelException.failed(
          ("The state in %s is newer than the log in Kafka, as after a restored backup or a power"
                  + " cut. Start again, and it is rebuilt from the log.")
              .formatted(state));
    }
  }
}
