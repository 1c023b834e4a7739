package dev.laurel.offline.replay;

import dev.laurel.offline.scratch.SortedRuns;
import dev.laurel.offline.scratch.SortedRuns.Keyed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives values back in the order of their keys. What does not fit the budget is sorted on disk. */
public final class Sorter implements AutoCloseable {
  private static final int ENTRY_OVERHEAD = 72;
  private static final int BATCH_BYTES = 128 * 1024;

  // The collector copies whatever is held for long, which costs more than merging more runs.
  private static final long LONGEST_RUN = 32 << 20;

  private final Resources resources;
  private final long runBytes;
  private final List<Keyed> held = new ArrayList<>();
  private long heldBytes;
  private @Nullable SortedRuns spilled;
  private boolean sorted;
  private int nextHeld;

  public Sorter(Resources resources) {
    this.resources = resources;
    this.runBytes = Math.min(resources.sortBytes(), LONGEST_RUN);
  }

  /** Before the first {@link #next}. Keys sort as unsigned bytes, and no two may be equal. */
  public void add(byte[] key, byte[] value) {
    held.add(new Keyed(key, value));
    heldBytes += key.length + value.length + ENTRY_OVERHEAD;
    if (heldBytes > runBytes) {
      spilled = spilled == null ? new SortedRuns(resources.scratch(), runBytes) : spilled;
      sortHeld();
    }
  }

  private void sortHeld() {
    Collections.sort(held);
    if (spilled != null) {
      spilled.add(held);
      held.clear();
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
    int bytes = 0;
    for (byte[] value; bytes < BATCH_BYTES && (value = nextValue()) != null; ) {
      values.add(value);
      bytes += value.length;
    }
    return values;
  }

  private byte @Nullable [] nextValue() {
    if (spilled != null) {
      return spilled.next();
    }
    return nextHeld < held.size() ? held.get(nextHeld++).value() : null;
  }

  @Override
  public void close() {
    if (spilled != null) {
      spilled.close();
    }
  }
}
