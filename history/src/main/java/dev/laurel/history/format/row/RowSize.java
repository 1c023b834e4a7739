package dev.laurel.history.format.row;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.outcome.Reason;

/**
 * Measures a row of Avro or Parquet while it unfolds. Its bytes bound nothing, since a null takes
 * none, and one run or dictionary entry can stand for any number of values.
 */
public final class RowSize {
  /** Characters of text and names, and eight for each value. Any event's row is well below it. */
  private static final long LARGEST = 4 << 20;

  /** Up to here a row that is too large is read to its end, so as to get to the next. */
  private static final long MOST_VALUES = 4_000_000;

  private long size;
  private long values;

  /** Begins the next row. */
  public void clear() {
    size = values = 0;
  }

  /** Counts one more value. False if the row is now too large to keep. */
  public boolean add(long characters) {
    values++;
    return addText(Long.BYTES + characters);
  }

  /** Counts more characters of a value that has been counted. */
  public boolean addText(long characters) {
    size += characters;
    return fits();
  }

  public long size() {
    return size;
  }

  public boolean fits() {
    return size <= LARGEST;
  }

  public boolean isEndless() {
    return values > MOST_VALUES;
  }

  /** The refusal of a row that does not fit. */
  public static BadEventException tooLarge() {
    return new BadEventException(
        Reason.TOO_LARGE, "Unpacked, it is larger than 4 MiB. Send less in one event.");
  }
}
