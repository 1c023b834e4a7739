package dev.laurel.engine.catalog;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The achievements whose unlocks can matter to one that listens to {@code unlock} events.
 *
 * @param ids null for any
 */
public record Counted(@Nullable Set<Object> ids) {

  boolean isNone() {
    return ids != null && ids.isEmpty();
  }

  boolean includes(String id) {
    return ids == null || ids.contains(id);
  }
}
