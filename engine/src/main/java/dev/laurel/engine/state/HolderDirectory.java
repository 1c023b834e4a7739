package dev.laurel.engine.state;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Finds a live holder by its name's hash in one step, which a map cannot, so that it can be read
 * ahead. It only ever guesses: names that crowd one place are left out, and found by the map.
 */
final class HolderDirectory<H extends Holder> {
  private static final int MOST_PROBES = 8;

  private final int[] hashes;
  private final @Nullable Holder[] holders;
  private final int shift;

  /** With room for as many again. */
  HolderDirectory(Collection<H> live) {
    int slots = Integer.highestOneBit(Math.max(8, live.size())) * 4;
    hashes = new int[slots + MOST_PROBES];
    holders = new Holder[slots + MOST_PROBES];
    shift = Integer.numberOfLeadingZeros(slots - 1);
    live.forEach(this::add);
  }

  boolean hasRoomFor(int count) {
    return count <= holders.length / 2;
  }

  void add(H holder) {
    int hash = hash(holder.name());
    int first = hash >>> shift;
    for (int slot = first; slot < first + MOST_PROBES; slot++) {
      if (hashes[slot] == 0) {
        hashes[slot] = hash;
        holders[slot] = holder;
        return;
      }
    }
  }

  @SuppressWarnings("unchecked") // The cast is safe, since only holders of type H are added.
  @Nullable H guess(String name) {
    int hash = hash(name);
    int first = hash >>> shift;
    for (int slot = first; slot < first + MOST_PROBES && hashes[slot] != 0; slot++) {
      if (hashes[slot] == hash) {
        return (H) holders[slot];
      }
    }
    return null;
  }

  private static int hash(String name) {
    int mixed = name.hashCode() * 0x9E3779B9;
    return (mixed ^ (mixed >>> 15)) * 0x85EBCA6B | 1;
  }
}
