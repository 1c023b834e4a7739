package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.Unlock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unlock, notice or reversal that kept failing. All three are null if its record cannot be
 * decoded.
 *
 * @param number identifies it within its partition
 * @param since when it first failed
 * @param reason why it last failed
 * @param waiting how many of the player's later ones wait behind it
 */
public record Parked(
    String group,
    String player,
    @Nullable Unlock unlock,
    @Nullable Notice notice,
    @Nullable Reversal reversal,
    int partition,
    long offset,
    long number,
    int attempts,
    Instant since,
    String reason,
    int waiting) {
  /** The id of what is parked or, for a record that cannot be decoded, one made of its place. */
  public String id() {
    if (unlock != null) {
      return unlock.getId();
    }
    if (reversal != null) {
      return reversal.getId();
    }
    return notice != null ? Notices.id(notice) : "record-" + partition + "-" + number;
  }
}
