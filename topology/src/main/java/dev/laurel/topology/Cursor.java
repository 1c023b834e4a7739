package dev.laurel.topology;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.tuple;

/** How far a backfill has come in its partition. */
final class Cursor {
  /** The next to read. */
  long offset;

  /** The greatest append time before that. */
  long receipt;

  /** The last command that took effect before that. */
  int command = -1;

  Object stored() {
    return tuple(offset, receipt, (long) command);
  }

  static Cursor from(Object stored) {
    var cursor = new Cursor();
    cursor.offset = longPart(stored, 0);
    cursor.receipt = longPart(stored, 1);
    cursor.command = (int) longPart(stored, 2);
    return cursor;
  }
}
