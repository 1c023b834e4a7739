package dev.laurel.offline.report;

import dev.laurel.engine.event.AttributeType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Rewards in total. A number is summed under its name, and any other value is counted. */
final class RewardTotals {
  private final SortedMap<String, BigDecimal> totals = new TreeMap<>();

  void add(Map<String, Object> reward, long times) {
    if (times == 0) {
      return;
    }
    var count = BigDecimal.valueOf(times);
    reward.forEach(
        (name, value) -> {
          if (value instanceof Number amount) {
            totals.merge(name, new BigDecimal(amount.toString()).multiply(count), BigDecimal::add);
            return;
          }
          for (Object item : value instanceof List<?> items ? items : List.of(value)) {
            totals.merge(name + ": " + AttributeType.text(item), count, BigDecimal::add);
          }
        });
  }

  SortedMap<String, BigDecimal> totals() {
    return totals;
  }
}
