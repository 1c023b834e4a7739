package dev.laurel.http.read;

import dev.laurel.http.Parameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which part of a list of achievements is asked for. Its cursor is how many come before. */
record Page(long from, int limit) {
  static final String LIMIT = "limit";
  static final String CURSOR = "cursor";
  static final int MOST = 1_000;

  static Page of(Parameters given) {
    return new Page(given.number(CURSOR, 0), given.count(LIMIT, 200, MOST));
  }

  <T> List<T> in(List<T> all) {
    return all.subList((int) Math.min(from, all.size()), (int) Math.min(from + limit, all.size()));
  }

  @Nullable String next(List<?> all) {
    return from + limit < all.size() ? Long.toString(from + limit) : null;
  }
}
