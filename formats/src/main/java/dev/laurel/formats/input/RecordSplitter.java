package dev.laurel.formats.input;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds where a file's records begin and end, without parsing them. */
public abstract class RecordSplitter {
  protected final InputBuffer buffer;
  protected long line = 1;

  protected RecordSplitter(InputBuffer buffer) {
    this.buffer = buffer;
  }

  /** The line that splitting has reached. */
  public long line() {
    return line;
  }

  /** The next record if all of it is in the buffer, or null. */
  public abstract @Nullable RawRecord poll();

  /** Waits for the next record. Null at the end. */
  public final @Nullable RawRecord take() throws IOException {
    RawRecord record = poll();
    while (record == null && !buffer.ended()) {
      buffer.fill();
      record = poll();
    }
    return record;
  }
}
