package dev.laurel.admin;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where one sender's events lie in the events topic, kept as runs of consecutive offsets. */
public final class SentOffsets {
  /** For each partition, from a run's first offset to the one after its last. */
  private final Map<Integer, NavigableMap<Long, Long>> partitions = new HashMap<>();

  public synchronized void add(int partition, long offset) {
    NavigableMap<Long, Long> runs =
        partitions.computeIfAbsent(partition, unused -> new TreeMap<>());
    Map.Entry<Long, Long> before = runs.floorEntry(offset);
    long start = before != null && before.getValue() == offset ? before.getKey() : offset;
    runs.put(start, offset + 1);
  }

  public synchronized boolean contains(int partition, long offset) {
    NavigableMap<Long, Long> runs = partitions.get(partition);
    Map.Entry<Long, Long> run = runs == null ? null : runs.floorEntry(offset);
    return run != null && offset < run.getValue();
  }

  /** For each partition, the offset after the last event. */
  synchronized Map<Integer, Long> ends() {
    var ends = new HashMap<Integer, Long>();
    partitions.forEach((partition, runs) -> ends.put(partition, runs.lastEntry().getValue()));
    return ends;
  }
}
