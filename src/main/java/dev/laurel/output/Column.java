package dev.laurel.output;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One field of a printed record.
 *
 * @param value gives null, text, a number, a boolean, an instant, an enum, or a list or map of them
 * @param inTable false for a field that only JSON Lines and CSV have room for
 */
public record Column<T>(String name, Function<T, @Nullable Object> value, boolean inTable) {
  public static <T> Column<T> of(String name, Function<T, @Nullable Object> value) {
    return new Column<>(name, value, true);
  }

  public static <T> Column<T> detail(String name, Function<T, @Nullable Object> value) {
    return new Column<>(name, value, false);
  }

  /** This column, for records that hold a {@code T}. */
  public <S> Column<S> from(Function<S, T> part) {
    return new Column<>(name, record -> value.apply(part.apply(record)), inTable);
  }
}
