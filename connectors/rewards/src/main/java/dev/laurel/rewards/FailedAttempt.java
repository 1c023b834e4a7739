package dev.laurel.rewards;

import dev.laurel.schemas.Unlock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An unlock that could not be handled, and will be tried again.
 *
 * @param unlock null if the record could not be read as one
 * @param attempt counts from 1
 */
public record FailedAttempt(
    @Nullable Unlock unlock,
    int partition,
    long offset,
    int attempt,
    Duration retryIn,
    Exception cause) {}
