package dev.laurel.admin;

import dev.laurel.engine.LaurelException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an operator names a record of the events topic. */
public sealed interface RecordAddress {
  /** For the digest of a request, which is stored. */
  List<Object> parts();

  record AtOffset(int partition, long offset) implements RecordAddress {
    @Override
    public List<Object> parts() {
      return List.of(partition, offset);
    }
  }

  /** As the ordered stage names it, which knows no offsets. */
  record OfEvent(String player, String id) implements RecordAddress {
    @Override
    public List<Object> parts() {
      return List.of(player, id);
    }
  }

  /** From exactly one of the two pairs. */
  static RecordAddress of(
      @Nullable Integer partition,
      @Nullable Long offset,
      @Nullable String player,
      @Nullable String event) {
    if (partition != null && offset != null && player == null && event == null) {
      return new AtOffset(partition, offset);
    }
    if (player != null && event != null && partition == null && offset == null) {
      return new OfEvent(player, event);
    }
    throw LaurelException.invalid(
        "Give either a partition and an offset, or a player and an event.");
  }
}
