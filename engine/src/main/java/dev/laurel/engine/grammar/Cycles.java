package dev.laurel.engine.grammar;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Finds names that depend on themselves, however indirectly. */
final class Cycles {
  private record Visit(String name, Iterator<String> needs) {}

  private Cycles() {}

  /** Each cycle from a name back to it. It keeps its own stack, since a chain may be long. */
  static List<List<String>> in(Map<String, List<String>> needs) {
    var circles = new ArrayList<List<String>>();
    var seen = new HashSet<String>();
    var path = new LinkedHashSet<String>();
    var open = new ArrayDeque<>(List.of(new Visit("", needs.keySet().iterator())));
    while (!open.isEmpty()) {
      if (!open.getLast().needs().hasNext()) {
        path.remove(open.removeLast().name());
        continue;
      }
      String next = open.getLast().needs().next();
      if (path.contains(next)) {
        var circle = new ArrayList<>(path.stream().dropWhile(name -> !name.equals(next)).toList());
        circle.add(next);
        circles.add(circle);
      } else if (seen.add(next)) {
        path.add(next);
        open.add(new Visit(next, needs.getOrDefault(next, List.of()).iterator()));
      }
    }
    return circles;
  }
}
