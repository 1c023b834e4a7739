package dev.laurel.engine.player;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.outcome.Unlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a player had earned before a correction with what is earned after it.
 *
 * @param catalog the achievements that are refolded are those that it {@linkplain Catalog#folds
 *     folds}
 */
record Recount(Player player, Catalog catalog) {
  /** Empties the progress, and keeps how often each unlock was earned. */
  void begin(boolean everErased) {
    if (everErased) {
      leaveOutEarlierLives();
    }
    var before = new LinkedHashMap<Payment, Long>();
    forEachPayment((achievement, payment) -> before.put(payment, payment.earned()));
    player
        .cells()
        .drop(
            Cell.progressUnder(
                number -> catalog.has(number) && catalog.folds(catalog.achievement(number))));
    before.forEach(Payment::beginRecount);
    player.edits().keep();
  }

  /** An erase keeps the occurrences that were paid, but only those in the log are this life's. */
  private void leaveOutEarlierLives() {
    var logged = new HashMap<Payment, Long>();
    player.log.walk(
        catalog.game(),
        Long.MAX_VALUE,
        outcome -> {
          Payment payment = paymentOf(outcome);
          Notice.Kind kind = outcome instanceof Notice notice ? notice.kind() : null;
          if (payment != null) {
            logged.merge(
                payment,
                kind == null || kind == Notice.Kind.RESTORED
                    ? 1L
                    : kind == Notice.Kind.TAKEN_BACK ? -1L : 0L,
                Long::sum);
          }
          return true;
        });
    forEachPayment((achievement, payment) -> payment.limitTo(logged.getOrDefault(payment, 0L)));
  }

  /**
   * Settles what was paid and is no longer earned: it stays paid, or is to be taken back.
   *
   * @param banned whether a take-back also reaches what earlier corrections left paid
   * @return the unlocks to take back, newest first
   */
  List<Unlock> finish(boolean takeBack, boolean banned) {
    var owed = new HashMap<Payment, Long>();
    forEachPayment(
        (achievement, payment) -> {
          boolean repeats =
              achievement.earning().repeat() == Repeat.ALWAYS
                  || achievement.earning().relock() != 0;
          long unearned = payment.endRecount(banned);
          if (takeBack && unearned > 0 && (repeats || payment.earned() == 0)) {
            owed.put(payment, unearned);
          }
        });
    var unlocks = new ArrayList<Unlock>();
    var gone = new HashSet<Long>();
    player.log.walk(
        catalog.game(),
        Long.MAX_VALUE,
        outcome -> {
          if (outcome instanceof Notice notice && notice.kind() == Notice.Kind.TAKEN_BACK) {
            gone.add(notice.unlockTakenBack());
          } else if (outcome instanceof Unlock unlock
              && unlock.source() != Source.GRANT
              && !gone.contains(unlock.sequence())) {
            Payment payment = paymentOf(unlock);
            if (payment != null && owed.containsKey(payment)) {
              owed.computeIfPresent(payment, (same, left) -> left == 1 ? null : left - 1);
              payment.takeBack();
              unlocks.add(unlock);
            }
          }
          return !owed.isEmpty();
        });
    player.edits().keep();
    return unlocks;
  }

  private @Nullable Payment paymentOf(Outcome outcome) {
    Achievement achievement = catalog.achievement(outcome.achievement());
    return achievement == null ? null : Payment.of(player, achievement.binding(), outcome);
  }

  private void forEachPayment(BiConsumer<Achievement, Payment> visitor) {
    for (Achievement achievement : catalog.achievements()) {
      if (catalog.folds(achievement)) {
        Payment.all(player, achievement.binding())
            .forEach(payment -> visitor.accept(achievement, payment));
      }
    }
  }
}
