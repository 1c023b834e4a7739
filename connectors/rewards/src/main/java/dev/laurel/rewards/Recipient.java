package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import java.util.List;

/** Where a consumer's parcels go: to its subscriptions, or to one handler of batches. */
interface Recipient {
  int largestBatch();

  /** Handles all of them, or throws. */
  void receive(List<Parcel> batch) throws Exception;

  default boolean wantsNotices() {
    return false;
  }

  default boolean wants(Notice notice) {
    return false;
  }

  default void close() {}
}
