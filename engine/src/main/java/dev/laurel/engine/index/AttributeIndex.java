package dev.laurel.engine.index;

import dev.laurel.engine.expression.Condition;
import dev.laurel.engine.state.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The index over one attribute: for any value, the listeners whose tests of it pass, as a row of
 * bits. Texts and bools have a row for each constant and one for the rest. Numbers have a row for
 * each constant and for each stretch between two.
 */
final class AttributeIndex {
  /** A gate of the listener at a position. */
  record Test(int listener, Condition.Gate gate) {}

  // Past 32 MiB of rows, the tests are left to CEL.
  private static final long MOST_WORDS = 1 << 22;

  private final int slot;
  private final double[] numbers;
  private final long[][] byStretch;
  private final Map<Object, long[]> byValue = new HashMap<>();
  private final long[] forOtherValues;

  static boolean fits(List<Test> tests, int words) {
    long values = tests.stream().flatMap(test -> test.gate().values().stream()).distinct().count();
    return 2 * values * words <= MOST_WORDS && values * tests.size() <= 16 * MOST_WORDS;
  }

  AttributeIndex(List<Test> tests, long[] everyone) {
    slot = tests.get(0).gate().slot();
    List<Object> values =
        tests.stream().flatMap(test -> test.gate().values().stream()).distinct().toList();
    numbers =
        values.stream()
            .filter(Number.class::isInstance)
            .mapToDouble(value -> ((Number) value).doubleValue())
            .sorted()
            .toArray();
    byStretch = new long[2 * numbers.length + 1][];
    for (int i = 0; i < numbers.length; i++) {
      byStretch[2 * i] = row(tests, everyone, Math.nextDown(numbers[i]));
      byStretch[2 * i + 1] = row(tests, everyone, numbers[i]);
    }
    byStretch[2 * numbers.length] = row(tests, everyone, Double.MAX_VALUE);
    values.stream()
        .filter(value -> !(value instanceof Number))
        .forEach(value -> byValue.put(value, row(tests, everyone, value)));
    // A tuple equals no constant.
    forOtherValues = row(tests, everyone, List.of());
  }

  private static long[] row(List<Test> tests, long[] everyone, Object value) {
    long[] passing = everyone.clone();
    Object key = Values.key(value);
    for (Test test : tests) {
      if (!test.gate().admits(key)) {
        passing[test.listener() / 64] &= ~(1L << test.listener());
      }
    }
    return passing;
  }

  int slot() {
    return slot;
  }

  long[] passing(Object value) {
    if (value instanceof Number number) {
      // Constants are below 2^53, so no int is rounded onto or past one.
      int at = Arrays.binarySearch(numbers, number.doubleValue());
      return byStretch[at >= 0 ? 2 * at + 1 : 2 * ~at];
    }
    return byValue.getOrDefault(value, forOtherValues);
  }
}
