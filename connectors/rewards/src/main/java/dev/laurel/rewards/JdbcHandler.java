package dev.laurel.rewards;

import java.sql.Connection;

/** Writes to the game's database, exactly once for each unlock or notice. */
@FunctionalInterface
public interface JdbcHandler<T> {
  /**
   * Writes in a transaction that also records the id. The consumer commits it or, if this throws,
   * rolls it back and calls again later.
   */
  void handle(T value, Connection transaction) throws Exception;
}
