package dev.laurel.log.wire;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.shuffle.Result;
import org.jspecify.annotations.Nullable;

/** What a record of the events topic is to its partition. */
public sealed interface Entry
    permits Entry.Played, Entry.Misplaced, Entry.Settled, Entry.Unreadable, Pointer, Heartbeat {
  /**
   * An event to admit.
   *
   * @param token that of the import which it claims to be part of
   */
  record Played(Event event, @Nullable String token) implements Entry {}

  /** An event outside its player's partition. Only its copy there counts. */
  record Misplaced(Event event, int home) implements Entry {}

  /**
   * A result of the ordered stage, rightly signed. It may be a repeat.
   *
   * @param importId for a report on an imported event, the number of that import
   */
  record Settled(Result result, long importId) implements Entry {}

  record Unreadable(Problem problem) implements Entry {}
}
