package dev.laurel.engine.measure;

import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a measure is asked.
 *
 * @param now the time of this event or of the newest that touched the scope, whichever is later
 */
public record Moment(Frame frame, Holder holder, long now) {
  public Table newTable() {
    return holder.newTable();
  }

  /** The table that a state is, or a new one for an empty state. */
  public Table table(@Nullable Object state) {
    return state == null ? newTable() : (Table) state;
  }

  /** Says that a value with tables in it is no longer part of the state. */
  public void discard(@Nullable Object value) {
    holder.discard(value);
  }
}
