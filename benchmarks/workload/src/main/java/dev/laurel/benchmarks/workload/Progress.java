package dev.laurel.benchmarks.workload;

import java.nio.ByteBuffer;

/**
 * One player's state for all rules in one array: an open-addressed table whose entries hold a rule
 * number in 16 bits and its state in 48. Most players touch few rules, so a dense array would be
 * slower to copy and to write.
 */
public final class Progress {
  private static final int STATE_BITS = 48;
  private static final long STATE = (1L << STATE_BITS) - 1;

  private long[] entries;
  private int size;

  public Progress() {
    this(new long[16], 0);
  }

  private Progress(long[] entries, int size) {
    this.entries = entries;
    this.size = size;
  }

  public void fold(Rules rules, GameEvent event, Rule.Unlocks unlocks) {
    for (Rule rule : rules.on(event.type())) {
      if (rule.matches(event)) {
        long key = rule.number() + 1L;
        int slot = slot(key);
        put(slot, (key << STATE_BITS) | rule.fold(entries[slot] & STATE, event, unlocks));
      }
    }
  }

  private int slot(long key) {
    int mask = entries.length - 1;
    int slot = (int) key & mask;
    while (entries[slot] != 0 && entries[slot] >>> STATE_BITS != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void put(int slot, long entry) {
    boolean added = entries[slot] == 0;
    entries[slot] = entry;
    if (added && ++size * 5 > entries.length * 4) {
      long[] old = entries;
      entries = new long[old.length * 2];
      for (long held : old) {
        if (held != 0) {
          entries[slot(held >>> STATE_BITS)] = held;
        }
      }
    }
  }

  public Progress copy() {
    return new Progress(entries.clone(), size);
  }

  /** The most bytes that {@link #write} takes. */
  public int maxBytes() {
    return 8 + 10 * size;
  }

  /** Writes each entry as a varint, rule number lowest, which is three or four bytes for most. */
  public void write(ByteBuffer out) {
    out.putInt(entries.length).putInt(size);
    for (long entry : entries) {
      if (entry != 0) {
        long rest = Long.rotateRight(entry, STATE_BITS);
        for (; rest >>> 7 != 0; rest >>>= 7) {
          out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
      }
    }
  }

  public static Progress read(ByteBuffer in) {
    var progress = new Progress(new long[in.getInt()], in.getInt());
    for (int i = 0; i < progress.size; i++) {
      long rotated = 0;
      byte part = -1;
      for (int shift = 0; part < 0; shift += 7) {
        part = in.get();
        rotated |= (part & 0x7fL) << shift;
      }
      long entry = Long.rotateLeft(rotated, STATE_BITS);
      progress.entries[progress.slot(entry >>> STATE_BITS)] = entry;
    }
    return progress;
  }
}
