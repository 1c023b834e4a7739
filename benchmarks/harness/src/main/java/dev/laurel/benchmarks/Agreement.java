package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.workload.Earned;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rate counts only if the unlocks are right. */
public final class Agreement {
  private Agreement() {}

  /** Fails unless both hold the same unlocks, as often, in any order. */
  public static void require(String who, List<Earned> expected, List<Earned> actual) {
    var surplus = new HashMap<Earned, Integer>();
    actual.forEach(unlock -> surplus.merge(unlock, 1, Integer::sum));
    expected.forEach(unlock -> surplus.merge(unlock, -1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);
    if (!surplus.isEmpty()) {
      Map.Entry<Earned, Integer> example = surplus.entrySet().iterator().next();
      throw new BenchmarkException(
          "%s gave %,d unlocks where %,d were expected, and %,d differ. %s: %s"
              .formatted(
                  who,
                  actual.size(),
                  expected.size(),
                  surplus.size(),
                  example.getValue() > 0 ? "One too many" : "One is missing",
                  example.getKey()));
    }
  }
}
