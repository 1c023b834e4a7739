package dev.laurel.offline.replay;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.fold.TraceStep;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import org.jspecify.annotations.Nullable;

/** What came of a row. All but unlocks and problems are found only for a followed player. */
public sealed interface Finding {
  /** Comes before all else of its row. */
  record Arrived(String where, Event event, Admission admission) implements Finding {}

  /** {@code inRace} is true for a step of the ordered stage, which tells of every holder. */
  record Stepped(TraceStep step, boolean inRace) implements Finding {}

  /** An event that counts for nothing, by the void or ban that is this command. */
  record Corrected(String where, Event event, int command) implements Finding {}

  record Unlocked(Unlock unlock) implements Finding {}

  record Noticed(Notice notice) implements Finding {}

  /** {@code event} is null if none could be made of the row. */
  record Faulty(String where, @Nullable Event event, Problem problem) implements Finding {}
}
