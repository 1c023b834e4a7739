package dev.laurel.rewards;

import java.util.List;
import java.util.function.Consumer;

/**
 * How unlocks are handed over, in every partition alike.
 *
 * @param repeatWindow how many offsets back a repeated id is recognised
 */
record Delivery(
    List<Subscription> subscriptions,
    Backoff backoff,
    int repeatWindow,
    Consumer<FailedAttempt> onFailure) {}
