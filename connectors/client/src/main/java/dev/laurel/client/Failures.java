package dev.laurel.client;

import dev.laurel.schemas.Event;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sees to it that every failed send is heard of: by the listener or, failing that, the caller. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(LaurelClient.class);

  private final @Nullable FailureListener listener;
  private @Nullable Exception first;
  private long unheard;

  Failures(@Nullable FailureListener listener) {
    this.listener = listener;
  }

  void report(Event event, Exception cause) {
    if (listener != null) {
      try {
        listener.failed(event, cause);
        return;
      } catch (RuntimeException broken) {
        LOG.error("The failure listener threw.", broken);
      }
    }
    keep(cause);
  }

  private synchronized void keep(Exception cause) {
    unheard++;
    if (first == null) {
      first = cause;
    }
    // An outage fails a whole buffer at once, which must not flood the game's log.
    if (Long.bitCount(unheard) == 1) {
      LOG.error("Events not sent: {}.", unheard, cause);
    }
  }

  synchronized void throwUnheard() {
    if (first != null) {
      var failure =
          new SendException(
              "%d %s not sent: %s"
                  .formatted(
                      unheard, unheard == 1 ? "event was" : "events were", first.getMessage()),
              first);
      first = null;
      unheard = 0;
      throw failure;
    }
  }
}
