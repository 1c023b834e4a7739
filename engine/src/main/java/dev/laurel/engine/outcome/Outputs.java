package dev.laurel.engine.outcome;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;

/** Takes what a stage gives out, in order, while the stage handles the record that caused it. */
public interface Outputs {
  void unlock(Unlock unlock);

  void notice(Notice notice);

  /** Comes after the unlock that it withdraws, and before any that pays it again. */
  default void takeBack(TakeBack takeBack) {}

  /** The event was rejected or, if the reason {@code Reason#counts}, counted in spite of this. */
  void problem(Event event, Problem problem);
}
