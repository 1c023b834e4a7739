package dev.laurel.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A holder's progress: {@link Values} under small numbers. Millions of these are live, so the
 * layout is dense. A count lives in one word of an open-addressed array beside its key, and any
 * other small value stays in its stored form, which the collector need not trace and a save only
 * copies.
 */
public final class Cells {
  /** Keys are above 0 and below this. */
  public static final int KEYS = 1 << 26;

  /** Keys that differ only in these low bits lie side by side. */
  public static final int FIELD_BITS = 6;

  static final int LIVE_BYTES_PER_STORED_BYTE = 10;

  // Beyond this many values, reading and writing them all costs more than keeping objects.
  private static final int MOST_PACKED = 36;

  // An entry is the key, a tag and a payload: the number itself, or an index into `references`.
  private static final int PAYLOAD_BITS = 36;
  private static final int KEY_SHIFT = PAYLOAD_BITS + 2;
  private static final long PAYLOAD = (1L << PAYLOAD_BITS) - 1;
  private static final int ABSENT = 0;
  private static final int NUMBER = 1;
  private static final int REFERENCE = 2;
  private static final int STORED_LARGE = 3;
  private static final Object[] NO_REFERENCES = {};

  private final Holder holder;
  private long[] entries = new long[8];
  private int used;
  // Each is null, a byte[] in stored form, or a live value.
  private @Nullable Object[] references = NO_REFERENCES;
  private int referenceCount;

  Cells(Holder holder) {
    this.holder = holder;
  }

  /** The value, which must be put back after any table in it is changed. */
  public @Nullable Object get(int key) {
    long entry = entries[slot(key)];
    if (tag(entry) == NUMBER) {
      return number(entry);
    }
    Object reference = reference(entry);
    return reference instanceof byte[] stored
        ? ValueCodec.read(new ByteReader(stored), holder)
        : reference;
  }

  public boolean has(int key) {
    long entry = entries[slot(key)];
    return tag(entry) == NUMBER || reference(entry) != null;
  }

  /** A value that is known to be a Long, or 0 if there is none. */
  public long getLong(int key) {
    long entry = entries[slot(key)];
    if (tag(entry) <= NUMBER) {
      return number(entry);
    }
    return get(key) instanceof Long whole ? whole : 0;
  }

  /** Sets a value or, given null, empties the cell. */
  public void put(int key, @Nullable Object value) {
    int slot = slot(key);
    long entry = entries[slot];
    if (entry == 0) {
      if (value == null) {
        return;
      }
      slot = claim(key);
      entry = entries[slot];
    }
    Object old = reference(entry);
    holder.edits().record(this, entry, old);
    if (tag(entry) != REFERENCE && value instanceof Long whole && number(whole) == whole) {
      entries[slot] = entry(key, NUMBER, whole);
    } else if (tag(entry) != REFERENCE && value == null) {
      entries[slot] = entry(key, ABSENT, 0);
    } else {
      if (tag(entry) != REFERENCE) {
        entries[slot] = entry(key, REFERENCE, newReference());
      }
      references[(int) (entries[slot] & PAYLOAD)] = packed(value, old);
    }
  }

  private @Nullable Object packed(@Nullable Object value, @Nullable Object old) {
    long tableGrowth = holder.edits().takeWeight();
    if (value == null || value instanceof Long || value instanceof Double) {
      holder.weigh(weight(value) - weight(old));
      return value;
    }
    ValueCodec.check(value);
    // What has outgrown packing stays live, so that it is not measured at every event.
    boolean wasLive = old != null && !(old instanceof byte[]) && !(old instanceof Number);
    if (wasLive || !isSmall(value)) {
      holder.weigh(tableGrowth + weight(value) - weight(old));
      return value;
    }
    ByteWriter out = holder.edits().scratch.clear();
    ValueCodec.write(out, value);
    byte[] stored = out.toBytes();
    holder.weigh(weight(stored) - weight(old));
    return stored;
  }

  static boolean isSmall(Object value) {
    return ValueCodec.count(value, MOST_PACKED) <= MOST_PACKED;
  }

  private static int weight(@Nullable Object reference) {
    if (reference instanceof byte[] stored) {
      return 24 + stored.length;
    }
    return reference == null ? 0 : reference instanceof Number ? 24 : 48 * MOST_PACKED;
  }

  void restore(long entry, @Nullable Object reference) {
    int slot = slot(key(entry));
    if (tag(entry) == REFERENCE) {
      references[(int) (entry & PAYLOAD)] = reference;
    } else if (tag(entries[slot]) == REFERENCE) {
      // Edits are undone in reverse, so this reference is the last one made.
      references[--referenceCount] = null;
    }
    entries[slot] = entry;
  }

  private @Nullable Object reference(long entry) {
    return tag(entry) == REFERENCE ? references[(int) (entry & PAYLOAD)] : null;
  }

  private int newReference() {
    if (referenceCount == references.length) {
      references = Arrays.copyOf(references, referenceCount + 4 + referenceCount / 2);
      holder.weigh(4L * (references.length - referenceCount));
    }
    return referenceCount++;
  }

  /** Where the key is, or would go. */
  private int slot(int key) {
    long[] table = entries;
    int mask = table.length - 1;
    int slot = ((((key >>> FIELD_BITS) * 0x9E3779B9) >>> 9) + key % (1 << FIELD_BITS)) & mask;
    while (table[slot] != 0 && key(table[slot]) != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private int claim(int key) {
    if (++used > entries.length * 5L / 8) {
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

  private static long number(long entry) {
    return entry << (64 - PAYLOAD_BITS) >> (64 - PAYLOAD_BITS);
  }

  void write(ByteWriter out) {
    out.writeUnsigned(used);
    for (long entry : entries) {
      Object reference = reference(entry);
      long key = (long) key(entry) << 2;
      if (tag(entry) == NUMBER) {
        out.writeUnsigned(key | NUMBER).writeSigned(number(entry));
      } else if (reference instanceof byte[] stored) {
        out.writeUnsigned(key | REFERENCE).writeBlock(stored);
      } else if (reference != null) {
        ByteWriter block = holder.edits().scratch.clear();
        ValueCodec.write(block, reference);
        out.writeUnsigned(key | (isSmall(reference) ? REFERENCE : STORED_LARGE)).writeBlock(block);
      }
    }
    out.writeUnsigned(0);
  }

  void read(ByteReader in) {
    int atMost = in.readCount();
    resize(Math.max(8, Integer.highestOneBit(atMost * 8 / 5) * 2));
    for (long header = in.readUnsigned(); header != 0; header = in.readUnsigned()) {
      int key = (int) (header >>> 2);
      int slot = claim(key);
      if ((header & 3) == NUMBER) {
        entries[slot] = entry(key, NUMBER, in.readSigned());
        continue;
      }
      byte[] stored = in.readBlock();
      // A paged table must be one object from the start: copies would free each other's pages.
      Object reference =
          (header & 3) == STORED_LARGE
              ? requireNonNull(ValueCodec.read(new ByteReader(stored), holder))
              : stored;
      int index = newReference();
      entries[slot] = entry(key, REFERENCE, index);
      references[index] = reference;
      holder.weigh(weight(reference));
    }
  }
}
