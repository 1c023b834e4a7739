package dev.laurel.log.command;

import dev.laurel.engine.admission.EventCondition;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.stored.Stored;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/**
 * Which events a void is about. It is always read by the catalog that was in force at its command,
 * so no later deploy changes what it means.
 *
 * @param where a condition as in a rule, or empty for any event
 * @param types empty for every type
 * @param from the earliest of the events' own times, in epoch milliseconds
 * @param until the first time that is too late
 */
public record EventFilter(
    @Stored("where") String where,
    @Stored("types") List<String> types,
    @Stored("from") long from,
    @Stored("until") long until) {
  public static final EventFilter ALL =
      new EventFilter("", List.of(), Long.MIN_VALUE, Long.MAX_VALUE);

  public static EventFilter where(String condition) {
    return new EventFilter(condition, List.of(), ALL.from, ALL.until);
  }

  /**
   * The test, for any thread.
   *
   * @throws dev.laurel.engine.expression.ExpressionException if {@code where} does not compile
   */
  public Predicate<Event> compile(Catalog catalog) {
    Predicate<Event> envelope =
        event ->
            event.time() >= from
                && event.time() < until
                && (types.isEmpty() || types.contains(event.type()));
    return where.isEmpty() ? envelope : envelope.and(new EventCondition(catalog, where, types));
  }

  /** Completes "events", as in "of the type kill, where match == 'm1'". */
  public String describe() {
    var parts = new StringJoiner(", ").setEmptyValue("of any kind");
    if (!types.isEmpty()) {
      parts.add("of the type " + String.join(" or ", types));
    }
    if (!where.isEmpty()) {
      parts.add("where " + where);
    }
    if (from != ALL.from) {
      parts.add("from " + Instant.ofEpochMilli(from));
    }
    if (until != ALL.until) {
      parts.add("until " + Instant.ofEpochMilli(until));
    }
    return parts.toString();
  }
}
