package dev.laurel.rewards;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The ids in a window of one partition's offsets. Counting offsets rather than unlocks lets a
 * restarted consumer read exactly this window back.
 */
final class RecentIds {
  private final int window;
  private final Map<String, Long> offsets = new LinkedHashMap<>();

  RecentIds(int window) {
    this.window = window;
  }

  /** Whether the id was added at most a window before this offset. Offsets only rise. */
  boolean repeats(String id, long offset) {
    Long earlier = offsets.get(id);
    return earlier != null && offset - earlier <= window;
  }

  void add(String id, long offset) {
    offsets.remove(id);
    offsets.put(id, offset);
    Iterator<Long> oldestFirst = offsets.values().iterator();
    while (offset - oldestFirst.next() > window) {
      oldestFirst.remove();
    }
  }
}
