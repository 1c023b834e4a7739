package dev.laurel.engine.outcome;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * News for a player that pays nothing.
 *
 * @param tier the tier that the notice is about
 * @param progress a Long or a Double, with {@code target} on progress and ready notices
 * @param percent on a progress notice, the highest of 25, 50, 75 and 90 just passed
 * @param reason why a claim was refused
 * @param cost what opening took from a pool
 */
public record Notice(
    Kind kind,
    long sequence,
    String game,
    String player,
    @Nullable String owner,
    String achievement,
    int tier,
    List<String> scope,
    long time,
    @Nullable String event,
    @Nullable Number progress,
    @Nullable Number target,
    @Nullable Integer percent,
    @Nullable Refusal reason,
    @Nullable Long cost)
    implements Outcome {

  @Override
  public Notice numbered(long number) {
    return new Notice(
        kind,
        number,
        game,
        player,
        owner,
        achievement,
        tier,
        scope,
        time,
        event,
        progress,
        target,
        percent,
        reason,
        cost);
  }

  /** Whether it takes something away from its player, and not from an owner. */
  public boolean tellsOfOwnLoss() {
    return owner == null && (kind == Kind.RELOCKED || kind == Kind.REVOKED);
  }

  /** What happened. The order is part of the stored form. */
  public enum Kind {
    PROGRESS,
    READY,
    REFUSED,
    OPENED,
    RELOCKED,
    REVOKED
  }

  /** Why a claim failed. The order is part of the stored form. */
  public enum Refusal {
    NOT_READY,
    TAKEN,
    POOL_EMPTY
  }
}
