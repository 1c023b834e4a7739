package dev.laurel.engine.measure;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds what a group falls into when a node leaves it. A search begins at each of that node's
 * neighbours. They take a step in turn and merge when they meet, and the last one left is not
 * finished, so the work goes by the parts that break off and not by the whole group.
 */
final class Split {
  /** One that has been merged into another has no members. */
  private static final class Search {
    final Set<Object> members = new HashSet<>();
    final Deque<Object> open = new ArrayDeque<>();
  }

  private final Function<Object, List<Object>> neighbours;
  private final Map<Object, Search> foundBy = new HashMap<>();
  private final Deque<Search> turns = new ArrayDeque<>();
  private int running;

  Split(List<Object> starts, Function<Object, List<Object>> neighbours) {
    this.neighbours = neighbours;
    for (Object start : starts) {
      if (!foundBy.containsKey(start)) {
        turns.add(new Search());
        meet(turns.getLast(), start);
      }
    }
    running = turns.size();
  }

  List<Set<Object>> allButOnePart() {
    var parts = new ArrayList<Set<Object>>();
    while (running > 1) {
      Search search = turns.remove();
      if (!search.open.isEmpty()) {
        turns.add(search);
        for (Object next : neighbours.apply(search.open.remove())) {
          search = meet(search, next);
        }
      } else if (!search.members.isEmpty()) {
        parts.add(search.members);
        running--;
      }
    }
    return parts;
  }

  /** Returns the search that now has both. */
  private Search meet(Search search, Object node) {
    Search other = foundBy.putIfAbsent(node, search);
    if (other == null) {
      search.members.add(node);
      search.open.add(node);
    }
    if (other == null || other.equals(search)) {
      return search;
    }
    Search kept = search.members.size() >= other.members.size() ? search : other;
    Search lost = kept.equals(search) ? other : search;
    lost.members.forEach(member -> foundBy.put(member, kept));
    kept.members.addAll(lost.members);
    kept.open.addAll(lost.open);
    lost.members.clear();
    lost.open.clear();
    running--;
    return kept;
  }
}
