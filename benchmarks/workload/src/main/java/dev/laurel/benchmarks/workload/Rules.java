package dev.laurel.benchmarks.workload;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A catalog of counts, sums, maxima and distinct sets, about five of which match each event. */
public final class Rules {
  private final List<Rule> all;
  private final Map<String, Rule[]> byType = new HashMap<>();

  private Rules(long seed, int count, boolean narrow) {
    var random = new SplittableRandom(seed);
    List<EventType> types = EventType.ALL;
    all =
        IntStream.range(0, count)
            .mapToObj(n -> new Rule(n, types.get(n % types.size()), narrow, random))
            .toList();
    for (EventType type : types) {
      byType.put(
          type.name(), all.stream().filter(rule -> rule.type().equals(type)).toArray(Rule[]::new));
    }
  }

  /** The 200 achievements of the main workload. */
  public static Rules standard(long seed) {
    return new Rules(seed, 200, false);
  }

  static Rules wide(long seed) {
    return new Rules(seed, 5_000, true);
  }

  /** The rules that read this type, in catalog order. Callers must not change the array. */
  public Rule[] on(EventType type) {
    return Objects.requireNonNull(byType.get(type.name()));
  }

  List<Rule> all() {
    return all;
  }

  String yaml() {
    return all.stream().map(Rule::yaml).collect(joining());
  }
}
