package dev.laurel.testkit.scenario;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Matches actual outcomes to expected ones, in any order. A vague expectation must not take the
 * outcome that an exact one needs, so this is a bipartite matching.
 */
final class OutcomeMatcher {
  private static final int MOST_SHOWN = 20;

  private final List<ExpectedOutcome> expected;
  private final List<List<OutcomeFields>> taken = new ArrayList<>();
  private final List<OutcomeFields> unexpected = new ArrayList<>();
  private final BitSet tried = new BitSet();

  OutcomeMatcher(List<ExpectedOutcome> expected, List<OutcomeFields> actual) {
    this.expected = expected;
    expected.forEach(unused -> taken.add(new ArrayList<>()));
    for (OutcomeFields one : actual) {
      if (place(one)) {
        tried.clear();
      } else {
        unexpected.add(one);
      }
    }
  }

  private boolean place(OutcomeFields actual) {
    int[] fits =
        IntStream.range(0, expected.size())
            .filter(i -> !tried.get(i) && expected.get(i).matches(actual))
            .toArray();
    for (int i : fits) {
      if (lacking(i) > 0) {
        taken.get(i).add(actual);
        return true;
      }
    }
    Arrays.stream(fits).forEach(tried::set);
    for (int i : fits) {
      List<OutcomeFields> rivals = taken.get(i);
      for (int at = 0; at < rivals.size(); at++) {
        if (place(rivals.get(at))) {
          rivals.set(at, actual);
          return true;
        }
      }
    }
    return false;
  }

  private long lacking(int index) {
    return expected.get(index).times() - taken.get(index).size();
  }

  /** The achievements with a missing outcome and no unexpected one. */
  List<String> absent() {
    return IntStream.range(0, expected.size())
        .filter(i -> lacking(i) > 0)
        .mapToObj(i -> expected.get(i).achievement())
        .distinct()
        .filter(id -> unexpected.stream().noneMatch(one -> one.achievement().equals(id)))
        .toList();
  }

  List<String> differences(String noun) {
    var counts = new LinkedHashMap<String, Long>();
    var asked = new HashMap<String, Set<String>>();
    for (int i = 0; i < expected.size(); i++) {
      ExpectedOutcome one = expected.get(i);
      if (lacking(i) > 0) {
        counts.merge("missing " + noun + ": " + one.describe(), lacking(i), Long::sum);
        asked
            .computeIfAbsent(one.achievement(), id -> new LinkedHashSet<>())
            .addAll(one.fields().keySet());
      }
    }
    for (OutcomeFields one : unexpected) {
      String described = one.describe(asked.getOrDefault(one.achievement(), Set.of()));
      counts.merge("unexpected " + noun + ": " + described, 1L, Long::sum);
    }
    var lines = new ArrayList<String>();
    counts.entrySet().stream()
        .limit(MOST_SHOWN)
        .forEach(
            line ->
                lines.add(
                    line.getKey()
                        + (line.getValue() > 1 ? ", " + line.getValue() + " times" : "")));
    if (counts.size() > MOST_SHOWN) {
      lines.add("and " + (counts.size() - MOST_SHOWN) + " more");
    }
    return lines;
  }
}
