package dev.laurel.history.replay;

import dev.laurel.history.file.Row;
import dev.laurel.history.file.Rows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * The events of another source by time, those with equal times in the order that they had. What
 * does not fit the budget is sorted on disk.
 */
public final class TimeOrder implements Rows {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Packed(long time, long number, byte[] bytes) {
    /** Sorts as unsigned bytes do. */
    byte[] key() {
      return ByteBuffer.allocate(2 * Long.BYTES)
          .putLong(time ^ Long.MIN_VALUE)
          .putLong(number)
          .array();
    }
  }

  private static final int PACKED_OVERHEAD = 64;
  private static final int BATCH_BYTES = 128 * 1024;

  private final long heapBytes;
  private final Scratch scratch;
  private final RowPacker packer = new RowPacker();
  private List<Packed> held = new ArrayList<>();
  private long heldBytes;
  private long size;
  private boolean spilled;
  private int nextHeld;
  private byte[] nextKey = {};
  private int batchBytes;

  public TimeOrder(Budget budget) {
    this.heapBytes = budget.sortBytes();
    this.scratch = new Scratch(budget.scratch());
  }

  /** Takes in all of {@code source}, before the first {@link #next}. A bad row has no time. */
  public void sort(Rows source, Consumer<Row.Bad> badRows) {
    for (List<Row> rows = source.next(); !rows.isEmpty(); rows = source.next()) {
      for (Row row : rows) {
        if (row instanceof Row.Good good) {
          byte[] bytes = packer.pack(good);
          held.add(new Packed(good.event().time(), size++, bytes));
          heldBytes += bytes.length + PACKED_OVERHEAD;
        } else if (row instanceof Row.Bad bad) {
          badRows.accept(bad);
        }
      }
      if (heldBytes > heapBytes) {
        spilled = true;
        sortHeld();
      }
    }
    sortHeld();
  }

  /** Sorting helps even on the way to the database, which takes keys much faster in order. */
  private void sortHeld() {
    held.sort(Comparator.comparingLong(Packed::time));
    if (spilled) {
      held.forEach(row -> scratch.run(database -> database.put(row.key(), row.bytes())));
      held = new ArrayList<>();
      heldBytes = 0;
    }
  }

  /** How many events were sorted. */
  public long size() {
    return size;
  }

  @Override
  public List<Row> next() {
    var rows = new ArrayList<Row>();
    batchBytes = 0;
    if (spilled) {
      scratch.run(
          database ->
              database.visitFrom(
                  nextKey,
                  (key, value) -> {
                    nextKey = Arrays.copyOf(key, key.length + 1);
                    return give(value, rows);
                  }));
    } else {
      boolean room = true;
      while (room && nextHeld < held.size()) {
        room = give(held.get(nextHeld++).bytes(), rows);
      }
    }
    return rows;
  }

  /** Returns whether the batch has room for more. */
  private boolean give(byte[] packed, List<Row> rows) {
    rows.add(packer.unpack(packed));
    batchBytes += packed.length;
    return batchBytes < BATCH_BYTES;
  }

  @Override
  public boolean ready() {
    return true;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
