package dev.laurel.formats.row;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows of Avro or Parquet into chunks. Such a file has no lines, so rows are numbered.
 */
public abstract class NestedChunkReader implements ChunkReader {
  /** Limits the memory of the rows in flight, however large each is. */
  private static final long LARGEST_CHUNK = 2 << 20;

  private final String file;
  private final Layout layout;
  private long taken;
  private @Nullable IOException damage;

  protected NestedChunkReader(String file, Layout layout) {
    this.file = file;
    this.layout = layout;
  }

  /** The next row. Null at the end, or if it has yet to arrive and {@code mayWait} is false. */
  protected abstract @Nullable NestedRow read(boolean mayWait) throws IOException;

  @Override
  public final @Nullable Supplier<RowBatch> next() throws IOException {
    long first = line();
    var chunk = new ArrayList<NestedRow>();
    long size = 0;
    try {
      while (damage == null && chunk.size() < MOST_ROWS && size < LARGEST_CHUNK) {
        NestedRow row = read(chunk.isEmpty());
        if (row == null) {
          break;
        }
        size += row.size();
        chunk.add(row);
        taken++;
      }
    } catch (IOException failure) {
      // The rows before the damage are given first.
      damage = failure;
    }
    if (chunk.isEmpty() && damage != null) {
      throw damage;
    }
    return chunk.isEmpty() ? null : () -> parse(chunk, first);
  }

  private RowBatch parse(List<NestedRow> rows, long first) {
    var batch = new RowBatch(file, layout, rows.size());
    var events = new NestedRowEvents(layout);
    long number = first;
    for (NestedRow row : rows) {
      try {
        Event event = events.read(row.fieldsOrThrow());
        batch.add(number, events.draft(), event, events.stamp());
      } catch (BadEventException bad) {
        batch.reject(number, bad);
      }
      number++;
    }
    return batch.readBy(events.draft());
  }

  @Override
  public final long line() {
    return taken + 1;
  }
}
