package dev.laurel.engine.admission;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.expression.Condition;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.index.Listeners;
import java.util.List;
import java.util.function.Predicate;

/** A {@code where} outside any achievement, which reads events as a catalog declares them. */
public final class EventCondition implements Predicate<Event> {
  private final Catalog catalog;
  private final Condition where;

  /** See {@link Catalog#condition}. */
  public EventCondition(Catalog catalog, String where, List<String> types) {
    this.catalog = catalog;
    this.where = catalog.condition(where, types);
  }

  /** As in a rule, a condition that has no value is not met. Safe for any thread. */
  @Override
  public boolean test(Event event) {
    var frame = new Frame(catalog.slots());
    Listeners listeners = catalog.listeners(event.type());
    if (listeners == null) {
      frame.begin(event, new int[0]);
    } else {
      EventValidator.bind(event, listeners, frame, (same, problem) -> {});
    }
    return where.matchesEvent(frame, false) && where.matchesHolder(frame);
  }
}
