package dev.laurel.history.format.row;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts one file into runs of rows. Cutting is quick and in order; parsing can run anywhere. */
public interface ChunkReader extends Closeable {
  /** Bounds the rows in flight, however short they are. */
  int MOST_ROWS = 2048;

  /** The work of parsing the rows that have arrived, or null at the end. */
  @Nullable Supplier<RowBatch> next() throws IOException;

  /** The line that cutting has reached. */
  long line();

  /** How far it has come in the file, if it reads that beside the stream that it was given. */
  default long bytesBeside() {
    return 0;
  }

  @Override
  default void close() throws IOException {}
}
