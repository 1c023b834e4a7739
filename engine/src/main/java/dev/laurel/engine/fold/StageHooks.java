package dev.laurel.engine.fold;

import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the fold leaves to its stage: whatever lies beyond the one holder and the one event. */
public interface StageHooks {
  /** Hands out what a holder has earned. */
  void pay(Scope scope, Earned earned, Consumer<Outcome> outcomes);

  /** The holder has earned it in a period that is not paid for. */
  default void leftUnpaid(Scope scope) {}

  /** As {@link #pay} for a grant, which takes no one's place. */
  default void grant(Scope scope, Earned earned, Consumer<Outcome> outcomes) {
    pay(scope, earned, outcomes);
  }

  /** Tells of an owner's unlock that a revoke has just taken. */
  default void revoked(Payment payment, Notice notice, Consumer<Outcome> outcomes) {}

  /** Why the holder could not have it even at the target, if others have come first. */
  default Notice.@Nullable Refusal refusal(Scope scope) {
    return null;
  }

  /** A holder at the target has been refused. */
  default void refused(Scope scope, Notice.Refusal refusal) {}

  /** The scope is finished, relocked or over: what was kept for it elsewhere can go. */
  default void ending(Scope scope) {}

  /** As {@link #ending}, for all the holder's other scopes of the achievement. */
  default void endingAll(Scope scope) {}

  /** The event at hand has matched one of the scope's stats. */
  default void contributed(Scope scope) {}

  /** After every touch of an achievement with {@code hold}: whether it is at its target. */
  default void holding(Scope scope, boolean atTarget) {}
}
