package dev.laurel.demo;

import dev.laurel.schemas.Unlock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The arena's inventory service. It keeps each unlock's id with the payment, as any should. */
public final class Wallets {
  /** What one player has been paid. */
  public record Balance(String player, long unlocks, long points, long coins, long keys) {
    private Balance plus(Balance more) {
      return new Balance(
          player,
          unlocks + more.unlocks,
          points + more.points,
          coins + more.coins,
          keys + more.keys);
    }
  }

  private final Set<String> paid = new HashSet<>();
  private final Map<String, Balance> balances = new HashMap<>();

  /** Pays the unlock, unless it has been paid. */
  public synchronized void pay(Unlock unlock) {
    if (!paid.add(unlock.getId())) {
      return;
    }
    var payment =
        new Balance(
            unlock.getPlayer(),
            1,
            unlock.getPoints(),
            amount(unlock, "coins"),
            amount(unlock, "keys"));
    balances.merge(payment.player(), payment, Balance::plus);
  }

  private static long amount(Unlock unlock, String reward) {
    return (Long) unlock.getReward().getOrDefault(reward, 0L);
  }

  public synchronized int payments() {
    return paid.size();
  }

  /** By points, the highest first. */
  public synchronized List<Balance> balances() {
    return balances.values().stream()
        .sorted(Comparator.comparingLong(Balance::points).reversed().thenComparing(Balance::player))
        .toList();
  }
}
