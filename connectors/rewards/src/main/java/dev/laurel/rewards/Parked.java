package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Unlock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An unlock or notice that kept failing. A record that could not be read is neither.
 *
 * @param number tells it from all others in its partition
 * @param since when it first failed
 * @param reason why it last failed
 * @param waiting how many of the player's later ones are held behind it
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
