package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Unlock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unlock or notice that kept failing. Both are null if its record cannot be decoded.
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
    int partition,
    long offset,
    long number,
    int attempts,
    Instant since,
    String reason,
    int waiting) {}
