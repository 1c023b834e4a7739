package dev.laurel.engine.catalog;

import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.expression.Condition;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The triggers that listen to one event type, in catalog order, with an index over their equality
 * and {@code in} tests: for each attribute tested and each value, the triggers that it lets
 * through.
 */
public final class Listeners {
  /** A trigger and its achievement. */
  public record Listener(Achievement achievement, Trigger trigger) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Column(int slot, Map<Object, long[]> byValue, long[] forOtherValues) {}

  private final List<Declaration> attributes;
  private final int[] slots;
  private final Listener[] listeners;
  private final long[] everyone;
  private final Column[] columns;

  private Listeners(String type, EventTypes types, List<Listener> listening) {
    attributes = types.attributes(type);
    slots = attributes.stream().mapToInt(attribute -> types.slot(attribute.name())).toArray();
    listeners = listening.toArray(Listener[]::new);
    everyone = new long[(listeners.length + 63) / 64];
    var allowed = new TreeMap<Integer, Map<Integer, Set<Object>>>();
    for (int i = 0; i < listeners.length; i++) {
      everyone[i / 64] |= 1L << i;
      for (Condition.Gate gate : listeners[i].trigger().where().gates()) {
        allowed
            .computeIfAbsent(gate.slot(), slot -> new HashMap<>())
            .computeIfAbsent(i, listener -> new HashSet<>(gate.values()))
            .retainAll(gate.values());
      }
    }
    columns =
        allowed.entrySet().stream()
            .map(tests -> column(tests.getKey(), tests.getValue()))
            .toArray(Column[]::new);
  }

  static Map<String, Listeners> byType(EventTypes types, List<Achievement> achievements) {
    var listening = new HashMap<String, List<Listener>>();
    for (Achievement achievement : achievements) {
      for (Trigger trigger : achievement.triggers()) {
        for (String type : trigger.events()) {
          listening
              .computeIfAbsent(type, unused -> new ArrayList<>())
              .add(new Listener(achievement, trigger));
        }
      }
    }
    var byType = new HashMap<String, Listeners>();
    for (String type : types.names()) {
      byType.put(type, new Listeners(type, types, listening.getOrDefault(type, List.of())));
    }
    return byType;
  }

  private Column column(int slot, Map<Integer, Set<Object>> allowedByListener) {
    long[] untested = everyone.clone();
    allowedByListener.keySet().forEach(i -> untested[i / 64] &= ~(1L << i));
    var byValue = new HashMap<Object, long[]>();
    allowedByListener.forEach(
        (i, values) ->
            values.forEach(
                value -> byValue.computeIfAbsent(value, v -> untested.clone())[i / 64] |= 1L << i));
    return new Column(slot, byValue, untested);
  }

  public List<Declaration> attributes() {
    return attributes;
  }

  /** The slot of each attribute. Not to be changed. */
  public int[] slots() {
    return slots;
  }

  public int size() {
    return listeners.length;
  }

  public Listener get(int position) {
    return listeners[position];
  }

  /** How many words a set of these listeners takes. */
  public int words() {
    return everyone.length;
  }

  public void all(long[] candidates) {
    System.arraycopy(everyone, 0, candidates, 0, everyone.length);
  }

  /**
   * Clears the bits of the listeners that the frame's event cannot match.
   *
   * @return whether every test was answered, which it is not where an attribute has no value
   */
  public boolean narrow(Frame frame, long[] candidates) {
    boolean answered = true;
    for (Column column : columns) {
      Object value = frame.attribute(column.slot());
      if (value == null) {
        answered = false;
        continue;
      }
      long[] passing = column.byValue().getOrDefault(Values.key(value), column.forOtherValues());
      for (int i = 0; i < passing.length; i++) {
        candidates[i] &= passing[i];
      }
    }
    return answered;
  }
}
