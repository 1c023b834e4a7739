package dev.laurel.http.ingest;

import io.javalin.http.TooManyRequestsResponse;
import java.util.concurrent.Semaphore;

/** One request's share of the bytes that all requests may hold. */
final class Lease {
  private final Semaphore room;
  private int held;

  Lease(Semaphore room) {
    this.room = room;
  }

  /**
   * Never waits: requests that waited would be a queue.
   *
   * @throws TooManyRequestsResponse if there is no room
   */
  void take(int bytes) {
    if (!room.tryAcquire(bytes)) {
      throw overloaded();
    }
    held += bytes;
  }

  static TooManyRequestsResponse overloaded() {
    return new TooManyRequestsResponse(
        "This instance has as many events in hand as it can. Send them again.");
  }

  void end() {
    room.release(held);
    held = 0;
  }
}
