package dev.laurel.engine.ordered;

import dev.laurel.engine.event.Event;

/** Is asked before the ordered stage folds each contribution. */
@FunctionalInterface
public interface ReleaseGate {
  ReleaseGate OPEN = event -> true;

  /** False drops what this event has brought. The event has no attributes. */
  boolean enter(Event event);

  /** The contribution that last entered has been folded. */
  default void leave() {}
}
