package dev.laurel.history.replay;

import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;

/** What came of one row of a batch. */
sealed interface Finding {
  /** The row's index in its batch. */
  int row();

  record Unlocked(int row, Unlock unlock) implements Finding {}

  record Faulty(int row, Problem problem) implements Finding {}
}
