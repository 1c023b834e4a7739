package dev.laurel.formats.row;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that rows of some kind are exported in. */
public interface RowSchema<T> {
  /** What one row is, as an Avro record is named. */
  String name();

  /** Those of one group follow each other. */
  List<Field> fields();

  /** A cell for each field. */
  @Nullable Object[] cells(T row);
}
