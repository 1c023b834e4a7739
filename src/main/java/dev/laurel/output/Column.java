package dev.laurel.output;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One field of a printed record.
 *
 * @param value gives null, text, a number, a boolean, an instant, an enum, or a list or map of them
 * @param inTable false for a field that only JSON Lines and CSV have room for
 * @param width the least that it takes in a table
 */
public record Column<T>(
    String name, Function<T, @Nullable Object> value, boolean inTable, int width) {
  public static <T> Column<T> of(String name, Function<T, @Nullable Object> value) {
    return new Column<>(name, value, true, 0);
  }

  public static <T> Column<T> detail(String name, Function<T, @Nullable Object> value) {
    return new Column<>(name, value, false, 0);
  }

  /** This column, for records that hold a {@code T}. */
  public <S> Column<S> from(Function<S, T> part) {
    return new Column<>(name, record -> value.apply(part.apply(record)), inTable, width);
  }

  /** Leaves room, so that a table whose rows trickle in stays aligned. */
  public Column<T> atLeast(int characters) {
    return new Column<>(name, value, inTable, characters);
  }

  static <T> @Nullable Object[] values(List<Column<T>> columns, T record) {
    @Nullable Object[] cells = new Object[columns.size()];
    Arrays.setAll(cells, i -> columns.get(i).value().apply(record));
    return cells;
  }
}
