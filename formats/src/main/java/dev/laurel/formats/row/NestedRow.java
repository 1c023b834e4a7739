package dev.laurel.formats.row;

import dev.laurel.engine.event.BadEventException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of Avro or Parquet, as nested maps and lists.
 *
 * @param problem why it is rejected, if it is
 */
public record NestedRow(Map<?, ?> fields, long size, @Nullable BadEventException problem) {

  public Map<?, ?> fieldsOrThrow() {
    if (problem != null) {
      throw problem;
    }
    return fields;
  }
}
