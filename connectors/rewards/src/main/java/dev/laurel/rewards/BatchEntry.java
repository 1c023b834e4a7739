package dev.laurel.rewards;

import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.Unlock;
import org.jspecify.annotations.Nullable;

/**
 * An unlock or a reversal in a batch. Exactly one of the two is set.
 *
 * @param life the command that last erased the player before this was published, or 0. An erase
 *     covers the unlocks whose life is less than its own command
 */
public record BatchEntry(@Nullable Unlock unlock, @Nullable Reversal reversal, int life) {}
