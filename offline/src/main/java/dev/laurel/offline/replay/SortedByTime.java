package dev.laurel.offline.replay;

import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The rows of another source by time, those with equal times in the order that they had. */
public final class SortedByTime implements Rows {
  private final Rows source;
  private final SortTimes times;
  private final Sorter sorter;
  private final RowPacker packer = new RowPacker();
  private boolean drained;
  private long size;

  /** Without {@code exportsToo}, rows that have a receipt keep their order. */
  public SortedByTime(Rows source, boolean exportsToo, Resources resources) {
    this.source = source;
    times = new SortTimes(exportsToo);
    sorter = new Sorter(resources);
  }

  /** How many rows had to wait for the end of the source. */
  public long size() {
    return size;
  }

  @Override
  public List<Row> next() {
    var rows = new ArrayList<Row>();
    while (!drained && rows.isEmpty()) {
      List<Row> read = source.next();
      drained = read.isEmpty();
      for (Row row : read) {
        long time = times.of(row);
        if (time == SortTimes.FIRST) {
          rows.add(row);
        } else {
          sorter.add(key(time, size++), packer.pack(row));
        }
      }
    }
    if (drained) {
      sorter.next().forEach(packed -> rows.add(packer.unpack(packed)));
    }
    return rows;
  }

  private static byte[] key(long time, long number) {
    return ByteBuffer.allocate(2 * Long.BYTES)
        .putLong(time ^ Long.MIN_VALUE)
        .putLong(number)
        .array();
  }

  @Override
  public boolean ready() {
    return true;
  }

  @Override
  public void close() {
    sorter.close();
    source.close();
  }
}
