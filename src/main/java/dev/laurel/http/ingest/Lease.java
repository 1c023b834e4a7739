package dev.laurel.http.ingest;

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
   * @throws IngestException if there is no room
   */
  void take(int bytes) {
    if (!room.tryAcquire(bytes)) {
      throw IngestException.overloaded();
    }
    held += bytes;
  }

  void end() {
    room.release(held);
    held = 0;
  }
}
