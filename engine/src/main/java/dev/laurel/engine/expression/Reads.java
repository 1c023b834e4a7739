package dev.laurel.engine.expression;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.state.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The attributes that some expressions read, in the order of their names, to carry between frames.
 */
public final class Reads {
  private final List<String> names;
  private final int[] slots;

  public Reads(SortedMap<String, Integer> slotsByName) {
    names = List.copyOf(slotsByName.keySet());
    slots = slotsByName.values().stream().mapToInt(Integer::intValue).toArray();
  }

  /** Their values in the frame; null is no value. */
  public List<?> take(Frame frame) {
    if (slots.length == 0) {
      return List.of();
    }
    var values = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      values[i] = frame.attribute(slots[i]);
    }
    return Values.tuple(values);
  }

  /** Points a frame at an event that has only what {@link #take} gave, or nothing. */
  public void bind(Event event, List<?> values, Frame frame) {
    frame.begin(event, slots);
    for (int i = 0; i < values.size(); i++) {
      frame.set(slots[i], values.get(i));
    }
  }

  public List<String> names() {
    return names;
  }

  /** Names and values in turn, for a reader whose catalog may read other attributes. */
  public List<?> takeNamed(Frame frame) {
    if (slots.length == 0) {
      return List.of();
    }
    var named = new ArrayList<@Nullable Object>();
    for (int i = 0; i < slots.length; i++) {
      named.add(names.get(i));
      named.add(frame.attribute(slots[i]));
    }
    return named;
  }

  public void bindNamed(Event event, List<?> named, Frame frame) {
    frame.begin(event, slots);
    for (int i = 0; i < named.size(); i += 2) {
      int at = names.indexOf(String.valueOf(named.get(i)));
      if (at >= 0) {
        frame.set(slots[at], named.get(i + 1));
      }
    }
  }
}
