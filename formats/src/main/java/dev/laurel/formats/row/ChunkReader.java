package dev.laurel.formats.row;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Splits one file into chunks of rows. One thread splits, in order; any thread may parse a chunk.
 */
public interface ChunkReader extends Closeable {
  /** Bounds the rows in flight, however short they are. */
  int MOST_ROWS = 2048;

  /** A task that parses the rows that have arrived, or null at the end. */
  @Nullable Supplier<RowBatch> next() throws IOException;

  /** The line that splitting has reached. */
  long line();

  /**
   * Its position in the file, if it reads the file directly and not through the stream that it was
   * given.
   */
  default long bytesReadDirectly() {
    return 0;
  }

  @Override
  default void close() throws IOException {}
}
