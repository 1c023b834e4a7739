package dev.laurel.rewards;

import dev.laurel.schemas.Unlock;
import java.util.ArrayList;
import java.util.List;

/** Gives every unlock to one handler, many at a time. */
record Batches(int largestBatch, Handler<List<Unlock>> handler, Decoder decoder)
    implements Recipient {
  @Override
  public void receive(List<Parcel> batch) throws Exception {
    var unlocks = new ArrayList<Unlock>(batch.size());
    for (Parcel parcel : batch) {
      if (parcel.content(decoder) instanceof Unlock unlock) {
        unlocks.add(unlock);
      }
    }
    if (!unlocks.isEmpty()) {
      handler.handle(unlocks);
    }
  }
}
