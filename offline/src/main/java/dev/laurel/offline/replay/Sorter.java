package dev.laurel.offline.replay;

import dev.laurel.offline.scratch.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives values back in the order of their keys. What does not fit the budget is sorted on disk. */
public final class Sorter implements AutoCloseable {
  @SuppressWarnings("ArrayRecordComponent") // Instances are never compared for equality.
  private record Entry(byte[] key, byte[] value) {}

  private static final int ENTRY_OVERHEAD = 72;
  private static final int BATCH_BYTES = 128 * 1024;

  private final long heapBytes;
  private final Scratch scratch;
  private List<Entry> held = new ArrayList<>();
  private long heldBytes;
  private boolean sorted;
  private boolean spilled;
  private int nextHeld;
  private byte[] nextKey = {};
  private int batchBytes;

  public Sorter(Resources budget) {
    this.heapBytes = budget.sortBytes();
    this.scratch = new Scratch(budget.scratch());
  }

  /** Before the first {@link #next}. Keys sort as unsigned bytes, and no two may be equal. */
  public void add(byte[] key, byte[] value) {
    held.add(new Entry(key, value));
    heldBytes += key.length + value.length + ENTRY_OVERHEAD;
    if (heldBytes > heapBytes) {
      spilled = true;
      sortHeld();
    }
  }

  /** Sorting helps even on the way to the database, which takes keys much faster in order. */
  private void sortHeld() {
    held.sort((a, b) -> Arrays.compareUnsigned(a.key(), b.key()));
    if (spilled) {
      held.forEach(entry -> scratch.run(database -> database.put(entry.key(), entry.value())));
      held = new ArrayList<>();
      heldBytes = 0;
    }
  }

  /** The next few values, or none at the end. */
  public List<byte[]> next() {
    if (!sorted) {
      sorted = true;
      sortHeld();
    }
    var values = new ArrayList<byte[]>();
    batchBytes = 0;
    if (spilled) {
      scratch.run(
          database ->
              database.visitFrom(
                  nextKey,
                  (key, value) -> {
                    nextKey = Arrays.copyOf(key, key.length + 1);
                    return give(value, values);
                  }));
    } else {
      boolean room = true;
      while (room && nextHeld < held.size()) {
        room = give(held.get(nextHeld++).value(), values);
      }
    }
    return values;
  }

  /** Returns whether the batch has room for more. */
  private boolean give(byte[] value, List<byte[]> values) {
    values.add(value);
    batchBytes += value.length;
    return batchBytes < BATCH_BYTES;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
