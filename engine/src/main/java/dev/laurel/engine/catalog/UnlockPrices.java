package dev.laurel.engine.catalog;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.expression.Budget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What it costs to offer an unlock to the rules on unlocks. It goes by the whole catalog, so it is
 * the same in a backfill.
 */
final class UnlockPrices implements Budget.Rules {
  private static final int TURN = 20;

  private final int size;
  private final Map<Object, Long> byName = new HashMap<>();
  private long ofAny;

  UnlockPrices(List<Achievement> achievements) {
    size = achievements.size();
    for (Achievement rule : achievements) {
      Set<Object> ids = rule.counted().ids();
      long turn = (long) TURN * rule.triggers().size();
      if (ids == null) {
        ofAny += turn;
      } else if (!ids.isEmpty()) {
        // Even a rule that ignores an unlock takes some time to do so.
        ofAny++;
        ids.forEach(id -> byName.merge(id, turn, Long::sum));
      }
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long priceOfUnlockEvent(String achievement) {
    return ofAny + byName.getOrDefault(achievement, 0L);
  }
}
