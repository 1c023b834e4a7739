package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.fold.Payment;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import dev.laurel.engine.state.Values;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The player whom each payment of an owner's unlock named, and who is told if it is taken away. */
record Recipients(OrderedState state) {
  // Part of the stored form.
  private static final String RECORD = "recipients";
  private static final int BY_UNLOCK = 1; // (unlock, occurrence) → player
  private static final int BY_PLAYER = 2; // (player, (unlock, occurrence)) → the player's life

  /** {@code player} is {@link Unlock#NO_PLAYER} once erased. */
  record Recipient(String player, long occurrence) {}

  /** That of the latest payment. Null if that player has been erased, or version 1 paid it. */
  @Nullable String of(Payment payment) {
    return latest(payment)
        .map(Recipient::player)
        .filter(player -> !player.equals(Unlock.NO_PLAYER))
        .orElse(null);
  }

  private Optional<Recipient> latest(Payment payment) {
    Table byUnlock = state.all().get(RECORD).table(BY_UNLOCK);
    return Optional.ofNullable(byUnlock.before(key(payment, Long.MAX_VALUE)))
        .filter(entry -> Values.compare(entry.key(), key(payment, 0)) > 0)
        .map(entry -> new Recipient((String) entry.value(), longPart(entry.key(), 1)));
  }

  Optional<Recipient> removeLatest(Payment payment) {
    Optional<Recipient> latest = latest(payment);
    latest.ifPresent(
        recipient -> {
          Holder all = state.open(RECORD);
          Object key = key(payment, recipient.occurrence());
          all.put(BY_UNLOCK, key, null);
          Erasures.purge(all, BY_PLAYER, tuple(recipient.player(), key));
        });
    return latest;
  }

  void set(Payment payment, long occurrence, String player, long life) {
    Holder all = state.open(RECORD);
    all.put(BY_UNLOCK, key(payment, occurrence), player);
    all.put(BY_PLAYER, tuple(player, key(payment, occurrence)), life);
  }

  /** A backfill meets an erase again, so what the player was paid in a later life stays. */
  void erase(String player, long command) {
    Holder all = state.all().get(RECORD);
    for (Table.Entry entry = all.table(BY_PLAYER).ceiling(tuple(player));
        entry != null && player.equals(part(entry.key(), 0));
        entry = all.table(BY_PLAYER).after(entry.key())) {
      if ((Long) entry.value() < command) {
        state.all().changed(all);
        all.put(BY_UNLOCK, part(entry.key(), 1, Object.class), Unlock.NO_PLAYER);
        Erasures.purge(all, BY_PLAYER, entry.key());
      }
    }
  }

  private static Object key(Payment payment, long occurrence) {
    return tuple(
        tuple(payment.holder().name(), (long) payment.binding().paymentsNumber(), payment.key()),
        occurrence);
  }
}
