package dev.laurel.engine.catalog;

import org.jspecify.annotations.Nullable;

/** The deals of the catalogs that a game deployed before one. */
@FunctionalInterface
public interface PastDeals {
  PastDeals NONE = (start, command) -> null;

  /**
   * That of the catalog which was in force when a period began, or null if it is no earlier one.
   *
   * @param command the last that has taken effect. A later deploy deals nothing yet
   */
  @Nullable Deal at(long start, int command);
}
