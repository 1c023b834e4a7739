package dev.laurel.rewards;

import dev.laurel.schemas.Unlock;
import java.util.function.Predicate;

/** A handler, and the unlocks that it wants. */
record Subscription(Predicate<Unlock> wanted, RewardHandler handler) {}
