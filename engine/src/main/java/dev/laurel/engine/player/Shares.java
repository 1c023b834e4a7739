package dev.laurel.engine.player;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.StateBinding;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Result;
import org.jspecify.annotations.Nullable;

/** A player's payments for achievements with {@code share}, which are the same for every owner. */
final class Shares {
  private Shares() {}

  /** The source is null if it has been removed. */
  static boolean isShare(Result.Told told, @Nullable Achievement source) {
    return source != null
        ? Unlocks.isShared(source)
        : told.outcome() instanceof Unlock unlock && !told.id().equals(unlock.id());
  }

  /** See {@link Payment#share}. */
  static long round(Unlock share, @Nullable Achievement source) {
    return source != null && source.earning().relock() == 0 ? 1 : share.occurrence();
  }

  /**
   * Call it before a share's payment is read. Version 1 noted only what each owner had sent, so
   * what it paid is taken from the log.
   */
  static void migrate(LoggedUnlocks log, @Nullable Achievement source, long life) {
    Player player = log.player();
    StateBinding binding = log.binding();
    if (!player.cells().has(Cell.HEARD.of(binding)) || player.cells().has(Cell.PAID.of(binding))) {
      return;
    }
    for (Outcome outcome : log.all()) {
      Payment payment = Payment.of(player, binding, outcome);
      if (outcome instanceof Unlock unlock) {
        payment.share(round(unlock, source), life);
      } else if (!log.holds(null, outcome.scope(), outcome.tier())) {
        payment.release(false);
      }
    }
  }
}
