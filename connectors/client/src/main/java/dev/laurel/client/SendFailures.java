package dev.laurel.client;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports every failed send: to the listener or, without one, from the next flush or close. */
final class SendFailures {
  private static final Logger LOG = LoggerFactory.getLogger(LaurelClient.class);
  private static final ThreadLocal<Boolean> LISTENING = ThreadLocal.withInitial(() -> false);

  private final @Nullable FailureListener listener;
  private @Nullable Exception first;
  private long unreported;

  SendFailures(@Nullable FailureListener listener) {
    this.listener = listener;
  }

  void report(byte[] event, Exception cause) {
    // A listener that sends again into a full buffer would otherwise call itself without end.
    if (listener != null && !isListening()) {
      LISTENING.set(true);
      try {
        listener.failed(Sent.decode(event), cause);
        return;
      } catch (RuntimeException | Error broken) {
        LOG.error("The failure listener threw.", broken);
      } finally {
        LISTENING.set(false);
      }
    }
    keep(cause);
  }

  /** Whether this thread is inside a listener. */
  boolean isListening() {
    return LISTENING.get();
  }

  private synchronized void keep(Exception cause) {
    unreported++;
    if (first == null) {
      first = cause;
    }
    // An outage fails a whole buffer at once, which must not flood the game's log.
    if (Long.bitCount(unreported) == 1) {
      LOG.error("Events not sent: {}.", unreported, cause);
    }
  }

  synchronized void throwUnreported() {
    if (first != null) {
      var failure =
          new SendException(
              "%d %s not sent: %s"
                  .formatted(
                      unreported,
                      unreported == 1 ? "event was" : "events were",
                      first.getMessage()),
              first);
      first = null;
      unreported = 0;
      throw failure;
    }
  }
}
