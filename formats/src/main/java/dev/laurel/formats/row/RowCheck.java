package dev.laurel.formats.row;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Reason;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks a row of Avro or Parquet while it is decoded. Its encoded size is no limit, since a null
 * takes no bytes, and one run or dictionary entry can stand for any number of values.
 */
public final class RowCheck {
  /** Characters of text and names, and eight for each value. Any event's row is well below it. */
  private static final long LARGEST = 4 << 20;

  /**
   * A row that is too large is still skipped over up to this many values, to reach the next one.
   */
  private static final long MOST_VALUES = 4_000_000;

  private long size;
  private long values;
  private @Nullable BadEventException problem;

  /** Begins the next row. */
  public void clear() {
    size = values = 0;
    problem = null;
  }

  /** Counts one more value. False if the row is now rejected. */
  public boolean add(long characters) {
    values++;
    return addText(Long.BYTES + characters);
  }

  public boolean isEndless() {
    return values > MOST_VALUES;
  }

  /** Counts more characters of a value that has been counted. False if the row is now rejected. */
  public boolean addText(long characters) {
    size += characters;
    if (size > LARGEST && problem == null) {
      problem =
          new BadEventException(
              Reason.TOO_LARGE, "Unpacked, it is larger than 4 MiB. Send less in one event.");
    }
    return problem == null;
  }

  /** Rejects the row, unless it is rejected already. */
  public void reject(Supplier<BadEventException> why) {
    problem = problem == null ? why.get() : problem;
  }

  public @Nullable BadEventException problem() {
    return problem;
  }

  /** The row that was checked. */
  public NestedRow finish(Map<?, ?> fields) {
    return new NestedRow(problem == null ? fields : Map.of(), size, problem);
  }
}
