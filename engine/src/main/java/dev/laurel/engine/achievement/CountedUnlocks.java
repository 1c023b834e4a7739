package dev.laurel.engine.achievement;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The achievements whose unlocks can matter to one that listens to {@code unlock} events.
 *
 * @param ids null for any
 */
public record CountedUnlocks(@Nullable Set<Object> ids) {

  public boolean includes(String id) {
    return ids == null || ids.contains(id);
  }
}
