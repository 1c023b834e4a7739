package dev.laurel.http.monitor;

import dev.laurel.engine.LaurelException;
import dev.laurel.topology.Pipeline;
import org.jspecify.annotations.Nullable;

/**
 * How far an instance is in its life. A rebalance or an outage of Kafka does not change it: those
 * strike all instances at once, and neither a restart nor an empty load balancer would help.
 */
enum Health {
  STARTING,
  READY,
  STALLED,
  STOPPING,
  FAILED;

  static Health of(@Nullable Pipeline pipeline) {
    try {
      if (pipeline == null) {
        return STARTING;
      }
      boolean ready = pipeline.isReady();
      if (!pipeline.stalled().isEmpty()) {
        return STALLED;
      }
      if (!ready) {
        return STARTING;
      }
      return pipeline.isStopping() ? STOPPING : READY;
    } catch (LaurelException failed) {
      return FAILED;
    }
  }
}
