package dev.laurel.benchmarks.workload;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A text attribute with a known list of values, which events and conditions name by position. */
public final class Choice {
  /** The position of any value outside the list. */
  private static final int OTHER = 47;

  private final String name;
  private final List<String> values;
  private final Map<String, Integer> positions = new HashMap<>();

  private Choice(String name, List<String> values) {
    this.name = name;
    this.values = values;
    values.forEach(value -> positions.put(value, positions.size()));
  }

  static Choice of(String name, String words) {
    return new Choice(name, List.of(words.split(" ")));
  }

  static Choice numbered(String name, int size) {
    return new Choice(name, IntStream.rangeClosed(1, size).mapToObj(n -> name + "-" + n).toList());
  }

  public String name() {
    return name;
  }

  int size() {
    return values.size();
  }

  String value(int position) {
    return values.get(position);
  }

  public int position(String value) {
    return positions.getOrDefault(value, OTHER);
  }
}
