package dev.laurel.offline.replay;

import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** The events of another source by time, those with equal times in the order that they had. */
public final class TimeOrder implements Rows {
  private final Sorter sorter;
  private final RowPacker packer = new RowPacker();
  private long size;

  public TimeOrder(Resources budget) {
    sorter = new Sorter(budget);
  }

  /** Takes in all of {@code source}, before the first {@link #next}. A bad row has no time. */
  public void sort(Rows source, Consumer<Row.Bad> badRows) {
    for (List<Row> rows = source.next(); !rows.isEmpty(); rows = source.next()) {
      for (Row row : rows) {
        if (row instanceof Row.Good good) {
          sorter.add(key(good.event().time(), size++), packer.pack(good));
        } else if (row instanceof Row.Bad bad) {
          badRows.accept(bad);
        }
      }
    }
  }

  private static byte[] key(long time, long number) {
    return ByteBuffer.allocate(2 * Long.BYTES)
        .putLong(time ^ Long.MIN_VALUE)
        .putLong(number)
        .array();
  }

  /** How many events were sorted. */
  public long size() {
    return size;
  }

  @Override
  public List<Row> next() {
    return sorter.next().stream().map(packer::unpack).toList();
  }

  @Override
  public boolean ready() {
    return true;
  }

  @Override
  public void close() {
    sorter.close();
  }
}
