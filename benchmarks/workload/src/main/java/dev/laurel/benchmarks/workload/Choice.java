package dev.laurel.benchmarks.workload;

import java.util.List;
import java.util.stream.IntStream;

/** A text attribute with a known list of values, which events and conditions name by position. */
public record Choice(String name, List<String> values) {
  static Choice of(String name, String words) {
    return new Choice(name, List.of(words.split(" ")));
  }

  static Choice numbered(String name, int size) {
    return new Choice(name, IntStream.rangeClosed(1, size).mapToObj(n -> name + "-" + n).toList());
  }

  int size() {
    return values.size();
  }

  String value(int position) {
    return values.get(position);
  }
}
