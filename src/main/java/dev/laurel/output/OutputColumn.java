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
public record OutputColumn<T>(
    String name, Function<T, @Nullable Object> value, boolean inTable, int width) {
  public static <T> OutputColumn<T> of(String name, Function<T, @Nullable Object> value) {
    return new OutputColumn<>(name, value, true, 0);
  }

  public static <T> OutputColumn<T> detail(String name, Function<T, @Nullable Object> value) {
    return new OutputColumn<>(name, value, false, 0);
  }

  /** This column, for records that hold a {@code T}. */
  public <S> OutputColumn<S> from(Function<S, T> part) {
    return new OutputColumn<>(name, record -> value.apply(part.apply(record)), inTable, width);
  }

  /** Leaves room, so that a table whose rows trickle in stays aligned. */
  public OutputColumn<T> atLeast(int characters) {
    return new OutputColumn<>(name, value, inTable, characters);
  }

  static <T> @Nullable Object[] values(List<OutputColumn<T>> columns, T record) {
    @Nullable Object[] cells = new Object[columns.size()];
    Arrays.setAll(cells, i -> columns.get(i).value().apply(record));
    return cells;
  }
}
