package dev.laurel.offline.replay;

import dev.laurel.engine.event.Reason;
import java.util.Map;

/**
 * A replay in numbers.
 *
 * @param rows all that were read, good and bad
 * @param problems rejects, and events that counted in spite of a problem
 * @param undeclaredAttributes by type and name, as in {@code kill.weapon}
 * @param lookalikes for some of those types and attributes, the declared name that may be meant
 * @param unlocks by achievement, in catalog order, including those with none
 * @param withoutValue by achievement: how often an expression had no value
 */
public record Summary(
    long rows,
    long resends,
    Map<Reason, Long> problems,
    Map<String, Long> undeclaredTypes,
    Map<String, Long> undeclaredAttributes,
    Map<String, String> lookalikes,
    Map<String, Long> unlocks,
    Map<String, Long> withoutValue) {

  public long rejects() {
    return problems.entrySet().stream()
        .filter(problem -> !problem.getKey().counts())
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  public long admitted() {
    return rows - resends - rejects();
  }
}
