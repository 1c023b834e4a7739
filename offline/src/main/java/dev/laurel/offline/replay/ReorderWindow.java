package dev.laurel.offline.replay;

import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Gives what {@link SortedByTime} would, in one pass and with no copy, if the source is nearly
 * sorted. It holds the last few batches, and moves a late row back among them.
 */
public final class ReorderWindow implements Rows {
  /** A row belongs before one that has been given. The caller must start over, with a full sort. */
  public static final class TooUnsorted extends RuntimeException {
    TooUnsorted() {
      super(null, null, false, false);
    }
  }

  private record LateRow(long time, long number, Row row) implements Comparable<LateRow> {
    @Override
    public int compareTo(LateRow other) {
      return time == other.time
          ? Long.compare(number, other.number)
          : Long.compare(time, other.time);
    }
  }

  /** The rows of one batch that were not late, with their times. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record InOrder(List<Row> rows, long[] times) {}

  private static final int MOST_BATCHES = 32;

  /** About the most heap that a batch takes. */
  private static final long BATCH_BYTES = 4 << 20;

  private final Rows source;
  private final SortTimes times;
  private final long batches;
  private final Deque<InOrder> window = new ArrayDeque<>();
  private final PriorityQueue<LateRow> late = new PriorityQueue<>();
  private long lateRows;
  private long given = SortTimes.FIRST;
  private boolean drained;

  /** Without {@code exportsToo}, rows that have a receipt keep their order. */
  public ReorderWindow(Rows source, boolean exportsToo, Resources resources) {
    this.source = source;
    times = new SortTimes(exportsToo);
    batches = Math.max(1, Math.min(MOST_BATCHES, resources.sortBytes() / BATCH_BYTES));
  }

  /** Throws {@link TooUnsorted} if a row is later than the window is long. */
  @Override
  public List<Row> next() {
    var rows = new ArrayList<Row>();
    while (rows.isEmpty() && !(drained && window.isEmpty())) {
      while (!drained && window.size() <= batches) {
        take(source.next());
      }
      if (!window.isEmpty()) {
        give(window.remove(), rows);
      }
    }
    return rows;
  }

  private void take(List<Row> batch) {
    drained = batch.isEmpty();
    var inOrder = new InOrder(new ArrayList<>(batch.size()), new long[batch.size()]);
    for (Row row : batch) {
      long time = times.of(row);
      if (time == times.latest()) {
        inOrder.times()[inOrder.rows().size()] = time;
        inOrder.rows().add(row);
      } else if (time >= given) {
        late.add(new LateRow(time, lateRows++, row));
      } else {
        throw new TooUnsorted();
      }
    }
    window.add(inOrder);
  }

  /** A late row came after every row in order that has its time, so it goes after them. */
  private void give(InOrder batch, List<Row> rows) {
    for (int i = 0; i < batch.rows().size(); i++) {
      given = batch.times()[i];
      while (!late.isEmpty() && late.element().time() < given) {
        rows.add(late.remove().row());
      }
      rows.add(batch.rows().get(i));
    }
  }

  @Override
  public boolean ready() {
    return true;
  }

  @Override
  public void close() {
    source.close();
  }
}
