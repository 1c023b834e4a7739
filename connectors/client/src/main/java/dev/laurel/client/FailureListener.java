package dev.laurel.client;

import dev.laurel.schemas.Event;

/** Receives the events that the client has given up on. */
@FunctionalInterface
public interface FailureListener {
  /**
   * Called on one of the client's threads or, for a full buffer, on the sender's, so it must not
   * block. The event may have been stored after all; sending it again with {@link
   * LaurelClient#send(Event)} is safe either way.
   */
  void failed(Event event, Exception cause);
}
