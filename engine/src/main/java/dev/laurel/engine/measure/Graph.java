package dev.laurel.engine.measure;

import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.expression.Budget;
import dev.laurel.engine.state.Table;
import dev.laurel.engine.state.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Held nodes and their numbered groups. Adding a node renumbers only the smaller groups that it
 * joins, and removing one only the smaller parts that its group falls into.
 */
final class Graph {
  private final Table nodes; // node → its group and links
  private final Table listedBy; // (neighbour, node) for each link, held or not
  private final Table groups; // group → size
  private final Table sizes; // size → how many groups have it

  private final Budget budget;

  Graph(@Nullable Object state, Moment moment) {
    budget = moment.frame().budget();
    nodes = moment.table(state == null ? null : part(state, 0));
    listedBy = moment.table(state == null ? null : part(state, 1));
    groups = moment.table(state == null ? null : part(state, 2));
    sizes = moment.table(state == null ? null : part(state, 3));
  }

  Object state() {
    return tuple(nodes, listedBy, groups, sizes);
  }

  long largestGroup() {
    Table.Entry largest = sizes.last();
    return largest == null ? 0 : (Long) largest.key();
  }

  void put(Object node, List<?> links) {
    Object held = nodes.get(node);
    if (held != null && links(held).equals(links)) {
      return;
    }
    for (Object link : links) {
      budget.spendOnKey(link);
      budget.spendOnKey(node);
    }
    remove(node);
    Object fresh = unusedGroup();
    nodes.put(node, tuple(fresh, links));
    LimitException.check(nodes.size(), "nodes");
    links.forEach(link -> listedBy.put(tuple(link, node), true));
    resize(fresh, 1);
    for (Object neighbour : neighbours(node)) {
      Object ours = group(node);
      Object theirs = group(neighbour);
      if (!ours.equals(theirs)) {
        boolean oursIsSmaller = size(ours) <= size(theirs);
        Object kept = oursIsSmaller ? theirs : ours;
        Object lost = oursIsSmaller ? ours : theirs;
        resize(kept, size(ours) + size(theirs));
        resize(lost, 0);
        rename(reach(oursIsSmaller ? node : neighbour, lost), kept);
      }
    }
  }

  void remove(Object node) {
    Object held = nodes.get(node);
    if (held == null) {
      return;
    }
    Object group = group(node);
    List<Object> neighbours = neighbours(node);
    links(held).forEach(link -> listedBy.remove(tuple(link, node)));
    nodes.remove(node);
    long left = size(group) - 1;
    for (Set<Object> part : new Split(neighbours, this::neighbours).allButOnePart()) {
      Object fresh = unusedGroup();
      rename(part, fresh);
      resize(fresh, part.size());
      left -= part.size();
    }
    resize(group, left);
  }

  private Object unusedGroup() {
    Table.Entry last = groups.last();
    return last == null ? 0L : (Long) last.key() + 1;
  }

  /** The nodes of one group that are joined to this one. */
  private Set<Object> reach(Object start, Object group) {
    var members = new HashSet<>(List.of(start));
    var open = new ArrayDeque<>(members);
    while (!open.isEmpty()) {
      for (Object next : neighbours(open.remove())) {
        if (group(next).equals(group) && members.add(next)) {
          open.add(next);
        }
      }
    }
    return members;
  }

  private void rename(Set<Object> members, Object group) {
    members.forEach(node -> nodes.put(node, tuple(group, links(requireNonNull(nodes.get(node))))));
  }

  private List<Object> neighbours(Object node) {
    var held = new ArrayList<Object>();
    for (Object link : links(requireNonNull(nodes.get(node)))) {
      budget.spendOnKey(link);
      if (!link.equals(node) && nodes.get(link) != null) {
        held.add(link);
      }
    }
    for (var e = listedBy.ceiling(tuple(node));
        e != null && Values.compare(part(e.key(), 0, Object.class), node) == 0;
        e = listedBy.after(e.key())) {
      budget.spendOnKey(node);
      Object lister = part(e.key(), 1, Object.class);
      if (!lister.equals(node)) {
        held.add(lister);
      }
    }
    return held;
  }

  private void resize(Object group, long size) {
    if (groups.put(group, size == 0 ? null : size) instanceof Long old) {
      sizes.tally(old, -1);
    }
    if (size > 0) {
      sizes.tally(size, 1);
    }
  }

  private long size(Object group) {
    return (Long) requireNonNull(groups.get(group));
  }

  private Object group(Object node) {
    return part(requireNonNull(nodes.get(node)), 0, Object.class);
  }

  private static List<?> links(Object held) {
    return (List<?>) part(held, 1, Object.class);
  }
}
