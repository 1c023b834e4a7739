package dev.laurel.engine.player;

import static dev.laurel.engine.state.Values.tuple;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.catalog.Seat;
import dev.laurel.engine.catalog.Tier;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Holdings;
import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import org.jspecify.annotations.Nullable;

/** Decides what a player is told of what has been folded, and keeps the count of who holds what. */
record Teller(Unlocks unlocks, Outputs outputs, Census census, Sanctions sanctions) {
  /** Takes what the player stage has folded itself. */
  void tell(Player player, Outcome outcome, Achievement source, Origin origin) {
    if (source.seat().shadow()) {
      return;
    }
    if (outcome instanceof Notice notice) {
      uncount(player, notice, source);
      if (!givesAway(player, notice, source)) {
        publish(player, notice, origin);
      }
    } else if (outcome instanceof Unlock unlock && !sanctions.bar(unlock, source)) {
      census.unlocked(player, source, unlock.tier());
      publish(player, unlock, origin);
    }
  }

  /** A revoke may name a player who has never had the hidden achievement. */
  private static boolean givesAway(Player player, Notice notice, Achievement source) {
    return notice.kind() == Notice.Kind.REVOKED
        && notice.owner() == null
        && source.display().hidden()
        && player.table(Cell.PAID.of(source.seat())).isEmpty();
  }

  /** Takes what the ordered stage has settled. Returns whether it stands, and is no repeat. */
  boolean tell(Player player, Result.Told told, Catalog catalog) {
    Outcome outcome = told.outcome();
    Origin origin = told.lineage().origin();
    Seat seat = requireNonNull(catalog.roster().seats().get(outcome.achievement()));
    // What was settled just before its achievement was removed is on record as paid.
    Achievement source = catalog.achievement(outcome.achievement());
    if (outcome instanceof Unlock unlock) {
      Object key = Payment.key(seat, unlock.scope(), unlock.tier());
      var payment =
          new Payment(player, seat, unlock.owner() == null ? key : tuple(unlock.owner(), key));
      if (!payment.hear(unlock.occurrence()) || isForAnErased(told, source)) {
        return false;
      }
      if (unlock.owner() == null) {
        boolean countsOn = !origin.history() && source != null && source.ordered();
        outcome = unlocks.recounted(unlock, seat, payment.confirm(unlock.occurrence(), !countsOn));
      }
    } else if (isForAnErased(told, source)) {
      return false;
    } else if (outcome instanceof Notice notice && source != null && source.ordered()) {
      release(player, notice, source);
    }
    if (source == null) {
      publish(player, outcome, origin);
      return true;
    }
    tell(player, outcome, source, origin);
    return !(outcome instanceof Unlock unlock && sanctions.bar(unlock, source));
  }

  /** An owner's unlock is paid even if the player who completed it has been erased meanwhile. */
  private boolean isForAnErased(Result.Told told, @Nullable Achievement source) {
    Contest contest = source == null ? null : source.contest();
    boolean ownersAlone =
        told.outcome() instanceof Unlock unlock
            && unlock.owner() != null
            && (contest == null || !contest.share());
    return !ownersAlone && told.life() < sanctions.erasedAt(told.player());
  }

  private static void release(Player player, Notice notice, Achievement source) {
    for (Tier tier : source.tiers()) {
      if (notice.owner() == null && takesAway(notice, tier)) {
        Object key = Payment.key(source.seat(), notice.scope(), tier.number());
        new Payment(player, source.seat(), key).release(false);
      }
    }
  }

  private static boolean takesAway(Notice notice, Tier tier) {
    return notice.kind() == Notice.Kind.RELOCKED
        || (notice.kind() == Notice.Kind.REVOKED && notice.tier() == tier.number());
  }

  /** An owner's notice goes to one player, and not to those who were paid. */
  private void uncount(Player player, Notice notice, Achievement source) {
    if (!notice.tellsOfOwnLoss()) {
      return;
    }
    boolean inOtherScopes =
        notice.kind() == Notice.Kind.RELOCKED
            && source.scoping().scoped()
            && source.seat().repeat() == Repeat.ALWAYS
            && (source.ordered() || Holdings.holds(source, player, null));
    for (Tier tier : source.tiers()) {
      if (takesAway(notice, tier)
          && !inOtherScopes
          && !Payment.isHeldInAnyScope(player, source.seat(), tier)) {
        census.lost(player, source, tier.number());
      }
    }
  }

  private void publish(Player player, Outcome outcome, Origin origin) {
    if (outcome instanceof Unlock unlock && unlock.occurrence() != Payment.NOT_DUE) {
      var numbered = (Unlock) player.log.append(unlock.from(origin.source()));
      if (!origin.alreadyPaid()) {
        outputs.unlock(numbered);
      }
    } else if (outcome instanceof Notice && !origin.isQuiet()) {
      outputs.notice((Notice) player.log.append(outcome));
    }
  }
}
