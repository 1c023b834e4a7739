package dev.laurel.engine.state;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A holder's progress: {@link Values} under small numbers. Millions of these are live, so the
 * layout is dense. A count lives in one word of an open-addressed array beside its key, and any
 * other value stays in its stored form, which the collector need not trace and a save only copies.
 */
public final class Cells {
  /** A key is above 0 and has at most so many bits. */
  public static final int KEY_BITS = 30;

  /** These low bits of a key are its field, and the rest its group. */
  public static final int FIELD_BITS = 6;

  public static final long EMPTY = Long.MIN_VALUE;
  public static final long OTHER = Long.MAX_VALUE;

  // An entry is the key, a tag and a payload: the number itself, or an index into `stored`.
  private static final int PAYLOAD_BITS = 62 - KEY_BITS;
  private static final int KEY_SHIFT = PAYLOAD_BITS + 2;
  private static final long PAYLOAD = (1L << PAYLOAD_BITS) - 1;
  private static final int ABSENT = 0;
  private static final int NUMBER = 1;
  private static final int STORED = 2;
  private static final int ARRAY_WEIGHT = 20;
  private static final byte[] NOTHING = {0};
  private static final byte[][] NONE_STORED = {};

  private final Holder holder;
  private long[] entries = new long[8];
  private int used;
  private byte[][] stored = NONE_STORED;
  private int storedCount;

  Cells(Holder holder) {
    this.holder = holder;
  }

  /** The value, which must be put back after any table in it is changed. */
  public @Nullable Object get(int key) {
    long entry = entries[slot(key)];
    return switch (tag(entry)) {
      case ABSENT -> null;
      case NUMBER -> number(entry);
      default -> ValueCodec.read(new ByteReader(stored[index(entry)]), holder);
    };
  }

  public boolean has(int key) {
    return holds(entries[slot(key)]);
  }

  private boolean holds(long entry) {
    return tag(entry) == NUMBER || (tag(entry) == STORED && stored[index(entry)][0] != NOTHING[0]);
  }

  /** A value that is known to be a Long, or 0 if there is none. */
  public long getLong(int key) {
    long entry = entries[slot(key)];
    if (tag(entry) != STORED) {
      return number(entry);
    }
    return get(key) instanceof Long whole ? whole : 0;
  }

  /** Sets a value or, given null, empties the cell. */
  public void put(int key, @Nullable Object value) {
    int slot = slot(key);
    if (entries[slot] == 0) {
      if (value == null) {
        return;
      }
      slot = claim(key);
    }
    long entry = entries[slot];
    if (tag(entry) != STORED && value instanceof Long whole && number(whole) == whole) {
      holder.edits().record(this, entry, null);
      entries[slot] = entry(key, NUMBER, whole);
    } else {
      putStored(slot, value);
    }
  }

  /** The small whole number in a cell, or {@link #EMPTY}, or {@link #OTHER}. */
  public long count(int key) {
    long entry = entries[slot(key)];
    return tag(entry) == NUMBER ? number(entry) : tag(entry) == ABSENT ? EMPTY : OTHER;
  }

  /**
   * Replaces a {@link #count}, with no way to undo it. Returns false if the number is not small.
   */
  public boolean setCount(int key, long count) {
    if (number(count) != count) {
      return false;
    }
    int slot = slot(key);
    slot = entries[slot] == 0 ? claim(key) : slot;
    entries[slot] = entry(key, NUMBER, count);
    return true;
  }

  private void putStored(int slot, @Nullable Object value) {
    long entry = entries[slot];
    if (tag(entry) != STORED && value == null) {
      holder.edits().record(this, entry, null);
      entries[slot] = entry(key(entry), ABSENT, 0);
      return;
    }
    ByteWriter out = holder.edits().scratch.clear();
    ValueCodec.write(out, value);
    byte[] old = tag(entry) == STORED ? stored[index(entry)] : null;
    if (old != null && Arrays.equals(old, 0, old.length, out.buffer(), 0, out.length())) {
      return;
    }
    holder.edits().record(this, entry, old);
    if (old == null) {
      entries[slot] = entry(key(entry), STORED, newIndex());
    }
    store(index(entries[slot]), value == null ? NOTHING : out.toBytes());
  }

  void restore(long entry, byte @Nullable [] bytes) {
    int slot = slot(key(entry));
    if (tag(entries[slot]) == STORED) {
      store(index(entries[slot]), bytes == null ? NOTHING : bytes);
    }
    // A cell keeps its index, or each undone event would use up another.
    if (tag(entries[slot]) != STORED || tag(entry) == NUMBER) {
      entries[slot] = entry;
    }
  }

  private void store(int index, byte[] bytes) {
    holder.weigh((long) bytes.length - stored[index].length);
    stored[index] = bytes;
  }

  private int newIndex() {
    if (storedCount == stored.length) {
      stored = Arrays.copyOf(stored, storedCount + 4 + storedCount / 2);
    }
    holder.weigh(ARRAY_WEIGHT + 6L);
    stored[storedCount] = NOTHING;
    return storedCount++;
  }

  /** For reading ahead: reads the cells of some neighbouring groups. */
  public long fetch(int firstGroup, int groups) {
    long[] table = entries;
    long words = stored.length;
    for (int at = 0; at < 2 * groups + 8; at += 8) {
      words += table[(2 * firstGroup + at) & (table.length - 1)];
    }
    return words;
  }

  /** For reading ahead, after {@link #fetch}: reads the start of a group's first stored value. */
  public long fetchStored(int group) {
    long entry = entries[(2 * group + 1) & (entries.length - 1)];
    // No branch on the entry: a wrong guess would stop the reads that follow it.
    return storedCount == 0 ? 0 : stored[index(entry) & -(tag(entry) >>> 1)].length;
  }

  /** For reading ahead, before {@link #fetch}. */
  public int capacity() {
    return entries.length;
  }

  /**
   * Where the key is, or would go. The first two fields of neighbouring groups lie side by side.
   */
  private int slot(int key) {
    long[] table = entries;
    int mask = table.length - 1;
    int field = key & ((1 << FIELD_BITS) - 1);
    int slot =
        (2 * (key >>> FIELD_BITS) + (field < 2 ? field : (field * 0x9E3779B9) >>> 12)) & mask;
    // Growing steps leave a full stretch quickly, and still reach every slot.
    for (int step = 1; table[slot] != 0 && key(table[slot]) != key; step++) {
      slot = (slot + step) & mask;
    }
    return slot;
  }

  private int claim(int key) {
    if (++used > entries.length - entries.length / 4) {
      resize(entries.length * 2);
    }
    int slot = slot(key);
    entries[slot] = entry(key, ABSENT, 0);
    return slot;
  }

  private void resize(int length) {
    long[] old = entries;
    entries = new long[length];
    holder.weigh(8L * (length - old.length));
    for (long entry : old) {
      if (entry != 0) {
        entries[slot(key(entry))] = entry;
      }
    }
  }

  private static long entry(int key, int tag, long payload) {
    return (long) key << KEY_SHIFT | (long) tag << PAYLOAD_BITS | (payload & PAYLOAD);
  }

  private static int key(long entry) {
    return (int) (entry >>> KEY_SHIFT);
  }

  private static int tag(long entry) {
    return (int) (entry >>> PAYLOAD_BITS) & 3;
  }

  private static int index(long entry) {
    return (int) entry;
  }

  private static long number(long entry) {
    return entry << (64 - PAYLOAD_BITS) >> (64 - PAYLOAD_BITS);
  }

  /** Empties these cells for good, and lets go of their tables. It cannot be undone. */
  public void drop(IntPredicate keys) {
    long[] old = entries;
    byte[][] oldStored = stored;
    int at = 0;
    while (at < old.length && (old[at] == 0 || !keys.test(key(old[at])))) {
      at++;
    }
    if (at == old.length) {
      return;
    }
    for (long entry : old) {
      if (tag(entry) == STORED && keys.test(key(entry))) {
        holder.discard(get(key(entry)));
        holder.weigh(-ARRAY_WEIGHT - (long) stored[index(entry)].length);
      }
    }
    entries = new long[old.length];
    stored = new byte[oldStored.length][];
    used = 0;
    storedCount = 0;
    for (long entry : old) {
      if (tag(entry) != ABSENT && !keys.test(key(entry))) {
        int slot = claim(key(entry));
        entries[slot] = tag(entry) == NUMBER ? entry : entry(key(entry), STORED, storedCount);
        if (tag(entry) == STORED) {
          stored[storedCount++] = oldStored[index(entry)];
        }
      }
    }
    holder.edits().keep();
  }

  public boolean isEmpty() {
    for (long entry : entries) {
      if (holds(entry)) {
        return false;
      }
    }
    return true;
  }

  /** The keys that hold something, in no set order. */
  public int[] keys() {
    return Arrays.stream(entries).filter(this::holds).mapToInt(Cells::key).toArray();
  }

  void write(ByteWriter out) {
    out.writeUnsigned(used);
    for (long entry : entries) {
      if (tag(entry) == NUMBER) {
        out.writeUnsigned(2L * key(entry)).writeSigned(number(entry));
      } else if (holds(entry)) {
        out.writeUnsigned(2L * key(entry) + 1).writeBlock(stored[index(entry)]);
      }
    }
    out.writeUnsigned(0);
  }

  void read(ByteReader in) {
    resize(Math.max(8, Integer.highestOneBit(in.readCount() * 4 / 3) * 2));
    for (int header = in.readCount(); header != 0; header = in.readCount()) {
      int key = header / 2;
      int slot = claim(key);
      if (header % 2 == 0) {
        entries[slot] = entry(key, NUMBER, in.readSigned());
      } else {
        entries[slot] = entry(key, STORED, newIndex());
        store(index(entries[slot]), in.readBlock());
      }
    }
  }
}
