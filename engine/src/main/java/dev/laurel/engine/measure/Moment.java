package dev.laurel.engine.measure;

import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Table;
import org.jspecify.annotations.Nullable;

/** Where and when a measure is asked. It is good for that one call. */
public abstract class Moment {
  /** The time of this event or of the newest that touched the scope, whichever is later. */
  public abstract long now();

  public abstract Frame frame();

  public abstract Holder holder();

  public final Table newTable() {
    return holder().newTable();
  }

  /** The table that a state is, or a new one for an empty state. */
  public final Table table(@Nullable Object state) {
    return state == null ? newTable() : (Table) state;
  }

  /** Says that a value with tables in it is no longer part of the state. */
  public final void discard(@Nullable Object value) {
    holder().discard(value);
  }
}
