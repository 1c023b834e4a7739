package dev.laurel.history.file;

import dev.laurel.engine.event.BadEventException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of Avro or Parquet, as one of {@link Trees}.
 *
 * @param excess the limit that it is past, if any
 */
record Tree(Map<?, ?> fields, long size, @Nullable BadEventException excess) {
  /** Bounds the rows in flight, however large they are. */
  static final long CHUNK_SIZE = 2 << 20;

  Map<?, ?> fieldsOrThrow() {
    if (excess != null) {
      throw excess;
    }
    return fields;
  }
}
