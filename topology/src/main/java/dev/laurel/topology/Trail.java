package dev.laurel.topology;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.Store;
import dev.laurel.engine.state.Table;
import dev.laurel.history.log.Position;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a partition's first fold leaves for its backfills: where each command took effect, and which
 * records were not admitted. A backfill so needs no admission of its own, and agrees with the first
 * fold even if retention has taken the original of a resend. It also holds the backfills'
 * positions.
 */
final class Trail {
  // Tables. Part of the stored form.
  private static final int POINTERS = 1; // offset → the command applied there
  private static final int PASSED_OVER = 2; // the first offset of a run → its last
  private static final int BACKFILLS = 3; // edition → its next offset, receipt and command

  private static final char PREFIX = 'T';
  private static final long NONE = -1;
  private static final long MOST_BYTES = 256 * 1024;

  /** Offsets, both included. */
  record Run(long first, long last) {
    static final Run NO_MORE = new Run(Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private final Holders<Holder> home;
  private long runFirst = NONE;
  private long runLast;

  Trail(Store store) {
    home = new Holders<>(store, PREFIX, Holder::new);
  }

  /** Whether this key of the store is its record, or one of its pages. */
  static boolean isKey(byte[] key) {
    return Character.toUpperCase(key[0]) == PREFIX;
  }

  void note(long offset, boolean admitted) {
    if (!admitted) {
      runFirst = runFirst == NONE ? offset : runFirst;
      runLast = offset;
    } else if (runFirst != NONE) {
      endRun();
    }
  }

  private void endRun() {
    if (runFirst != NONE) {
      put(PASSED_OVER, runFirst, runLast);
      runFirst = NONE;
    }
  }

  /** The first run of records that were not admitted to end at or after this offset. */
  Run passedOver(long offset) {
    endRun();
    Table runs = table(PASSED_OVER);
    Table.Entry run = runs.floor(offset);
    run = run != null && (Long) run.value() >= offset ? run : runs.after(offset);
    return run == null ? Run.NO_MORE : new Run((Long) run.key(), (Long) run.value());
  }

  void pointer(long offset, long command) {
    put(POINTERS, offset, command);
  }

  /** The last command that had taken effect by this offset, or -1. */
  int commandAt(long offset) {
    Table.Entry pointer = table(POINTERS).floor(offset);
    return pointer == null ? -1 : ((Long) pointer.value()).intValue();
  }

  long pointerFrom(long offset) {
    Table.Entry pointer = table(POINTERS).ceiling(offset);
    return pointer == null ? Long.MAX_VALUE : (Long) pointer.key();
  }

  /** How far each unfinished backfill has come, by edition. */
  NavigableMap<Integer, Position> backfills() {
    var positions = new TreeMap<Integer, Position>();
    table(BACKFILLS)
        .forEach(
            (edition, stored) ->
                positions.put(
                    ((Long) edition).intValue(),
                    new Position(
                        longPart(stored, 0) - 1, longPart(stored, 1), (int) longPart(stored, 2))));
    return positions;
  }

  /** Null takes it away. */
  void backfill(long edition, @Nullable Position at) {
    put(
        BACKFILLS,
        edition,
        at == null ? null : tuple(at.offset() + 1, at.receipt(), (long) at.command()));
  }

  void save() {
    endRun();
    home.save();
    home.shrinkTo(MOST_BYTES);
  }

  private Table table(int cell) {
    return home.get("").table(cell);
  }

  private void put(int cell, long key, @Nullable Object value) {
    Holder trail = home.get("");
    home.changed(trail);
    trail.put(cell, key, value);
    home.edits().keep();
  }
}
