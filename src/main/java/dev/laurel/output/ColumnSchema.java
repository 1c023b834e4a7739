package dev.laurel.output;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.Field.CellType;
import dev.laurel.formats.row.NestedValues;
import dev.laurel.formats.row.RowSchema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exports the fields that {@link OutputColumns} prints, with the types that Parquet and Avro need.
 */
public record ColumnSchema<T>(@Override String name, List<OutputColumn<T>> columns)
    implements RowSchema<T> {
  @Override
  public List<Field> fields() {
    return columns.stream().map(column -> field(column.name())).toList();
  }

  private static Field field(String name) {
    return switch (name) {
      case "time", "taken_back" -> Field.of(name, CellType.TIME);
      case "tier", "tiers", "occurrence", "points", "place", "cost", "sequence" ->
          Field.of(name, CellType.WHOLE);
      case "progress", "target" -> Field.of(name, CellType.NUMBER);
      case "scope", "tags", "missing" -> Field.of(name, CellType.TEXT).many();
      case "reward", "context", "stats" -> Field.of(name, CellType.VALUES);
      default -> Field.of(name, CellType.TEXT);
    };
  }

  @Override
  public @Nullable Object[] cells(T row) {
    @Nullable Object[] cells = OutputColumn.values(columns, row);
    Arrays.setAll(cells, i -> cell(cells[i]));
    return cells;
  }

  private static @Nullable Object cell(@Nullable Object value) {
    if (value instanceof List<?> elements) {
      return elements.stream().map(AttributeType::text).toList();
    }
    if (value instanceof Integer whole) {
      return whole.longValue();
    }
    return value instanceof Enum<?> ? NestedValues.text(value) : value;
  }
}
