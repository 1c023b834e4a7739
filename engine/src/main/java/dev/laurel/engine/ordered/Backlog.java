package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.tuple;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.StateException;
import dev.laurel.engine.state.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has reached one partition of the ordered stage and waits its turn, and how far time has
 * come.
 */
final class Backlog extends Holder {
  /**
   * An import that has ended everywhere, and the instant of live race time at which it is folded.
   */
  record Import(long instant, long lane, boolean begun) {}

  // Cells.
  private static final int CHUNKS = 1; // where a chunk begins → its page
  private static final int CLOCKS = 2; // source → its latest receipt
  private static final int ENDING =
      3; // lane → how many sources have ended it, and the last receipt
  private static final int ENDED = 4; // (instant, lane) → whether its fold has begun

  private final Map<Long, Lane> lanes = new HashMap<>();

  Backlog(Holders<Backlog> home, String name) {
    super(home, name);
  }

  void accept(byte[] batch, int sources) {
    var in = new ByteReader(batch);
    int format = in.readByte();
    if (format != Dispatch.FORMAT) {
      throw StateException.laterFormat(format, Dispatch.FORMAT);
    }
    long source = in.readUnsigned();
    while (in.hasMore()) {
      switch (in.readByte()) {
        case Dispatch.ENTRANT -> lane(in.readUnsigned()).add(Entrant.read(in));
        case Dispatch.CLOCK -> set(CLOCKS, source, in.readSigned());
        default -> endImport(in.readUnsigned(), in.readSigned(), sources);
      }
    }
  }

  private void endImport(long lane, long receipt, int sources) {
    Object before = table(ENDING).get(lane);
    long ends = before == null ? 1 : longPart(before, 0) + 1;
    long instant = before == null ? receipt : Math.max(receipt, longPart(before, 1));
    set(ENDING, lane, ends == sources ? null : tuple(ends, instant));
    if (ends == sources) {
      set(ENDED, tuple(instant, lane), false);
    }
  }

  /** The source's latest receipt, or the least long before it has told any. */
  long clock(int source) {
    return table(CLOCKS).get((long) source) instanceof Long receipt ? receipt : Long.MIN_VALUE;
  }

  long slowestClock(int sources) {
    Table clocks = table(CLOCKS);
    long[] slowest = {clocks.size() < sources ? Long.MIN_VALUE : Long.MAX_VALUE};
    clocks.forEach((source, receipt) -> slowest[0] = Math.min(slowest[0], (Long) receipt));
    return slowest[0];
  }

  @Nullable Import nextImport() {
    Table.Entry first = table(ENDED).first();
    return first == null
        ? null
        : new Import(longPart(first.key(), 0), longPart(first.key(), 1), (Boolean) first.value());
  }

  /** Begins an import's fold or, if it has begun, is done with it. */
  void advance(Import next) {
    set(ENDED, tuple(next.instant(), next.lane()), next.begun() ? null : true);
    if (next.begun()) {
      lanes.remove(next.lane());
    }
  }

  Lane lane(long number) {
    return lanes.computeIfAbsent(number, unused -> new Lane(number, this));
  }

  Table chunks() {
    return table(CHUNKS);
  }

  void putChunk(Object key, byte[] chunk) {
    set(CHUNKS, key, pages().add(chunk));
  }

  byte[] takeChunk(Object key) {
    long page = (Long) requireNonNull(put(CHUNKS, key, null));
    byte[] chunk = pages().glance(page);
    pages().free(page);
    edits().keep();
    return chunk;
  }

  private @Nullable Object set(int cell, Object key, @Nullable Object value) {
    Object old = put(cell, key, value);
    edits().keep();
    return old;
  }

  /** Before a save. */
  void closeLanes() {
    lanes.values().forEach(Lane::close);
  }
}
