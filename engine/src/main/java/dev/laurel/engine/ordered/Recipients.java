package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import org.jspecify.annotations.Nullable;

/** The player whom each owner's unlock last named, and who loses it if it is revoked. */
record Recipients(OrderedState state) {
  // Part of the stored form.
  private static final String RECORD = "recipients";
  private static final int BY_UNLOCK = 1; // unlock → player
  private static final int BY_PLAYER = 2; // (player, unlock) → the player's life

  /** Null if that player has been erased, or version 1 paid it. */
  @Nullable String of(Payment payment) {
    return (String) state.all().get(RECORD).table(BY_UNLOCK).get(unlock(payment));
  }

  void set(Payment payment, String player, long life) {
    Holder all = state.open(RECORD);
    Object unlock = unlock(payment);
    if (all.put(BY_UNLOCK, unlock, player) instanceof String earlier) {
      Erasures.purge(all, BY_PLAYER, tuple(earlier, unlock));
    }
    all.put(BY_PLAYER, tuple(player, unlock), life);
  }

  /** A backfill meets an erase again, so what the player was paid in a later life stays. */
  void erase(String player, long command) {
    Holder all = state.all().get(RECORD);
    for (Table.Entry entry = all.table(BY_PLAYER).ceiling(tuple(player));
        entry != null && player.equals(part(entry.key(), 0));
        entry = all.table(BY_PLAYER).after(entry.key())) {
      if ((Long) entry.value() < command) {
        state.all().changed(all);
        all.put(BY_UNLOCK, part(entry.key(), 1, Object.class), null);
        Erasures.purge(all, BY_PLAYER, entry.key());
      }
    }
  }

  private static Object unlock(Payment payment) {
    return tuple(payment.holder().name(), (long) payment.binding().paymentsNumber(), payment.key());
  }
}
