package dev.laurel.engine.change;

import org.jspecify.annotations.Nullable;

/**
 * Why a catalog cannot be deployed, and what to do instead. Both are whole sentences.
 *
 * @param achievement null if it is about the catalog as a whole
 */
public record Refusal(@Nullable String achievement, String reason, String wayOut) {
  @Override
  public String toString() {
    return reason + " " + wayOut;
  }
}
