package dev.laurel.rewards;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One partition's parcels, which are handled out of order across players. Its position passes the
 * furthest that is handled, and those that it leaves unhandled are held in the state topic. So a
 * clean stop repeats nothing, and a failing player holds no one back. {@link Backlog} guards it.
 */
final class Lane {
  private static final int READ_AHEAD = 2_000;

  final int partition;
  private final Map<String, Line> lines = new HashMap<>();
  private final ArrayDeque<Parcel> ahead = new ArrayDeque<>();
  private final Set<Parcel> changed = new LinkedHashSet<>();
  private Position position;
  private long furthestDone;
  private long bytes;

  /** How many parcels are with a handler. */
  int out;

  /** No more of its parcels are handed out. */
  boolean closed;

  Lane(int partition, Position position) {
    this.partition = partition;
    this.position = position;
  }

  Line add(Parcel parcel) {
    Line line = lines.computeIfAbsent(parcel.message.player(), player -> new Line(this, player));
    line.waiting.add(parcel);
    bytes += parcel.bytes();
    if (!parcel.passed) {
      ahead.add(parcel);
    }
    return line;
  }

  @Nullable Line line(String player) {
    return lines.get(player);
  }

  Collection<Line> lines() {
    return lines.values();
  }

  void done(Line line, Parcel parcel) {
    parcel.done = true;
    bytes -= parcel.bytes();
    furthestDone = Math.max(furthestDone, parcel.number);
    line.failing = null;
    if (line.out == 0 && line.waiting.isEmpty()) {
      lines.remove(line.player);
    }
    changed(parcel);
  }

  void changed(Parcel parcel) {
    if (parcel.passed) {
      changed.add(parcel);
    }
  }

  long bytes() {
    return bytes;
  }

  boolean wantsMore() {
    advance();
    return ahead.size() < READ_AHEAD;
  }

  /** Whether nothing is left but what is parked, or waits behind that. */
  boolean isIdle() {
    return out == 0 && lines.values().stream().allMatch(Line::isParked);
  }

  /**
   * Adds what has changed since the last call, a null being a tombstone, and gives the position
   * that holds once those are stored.
   *
   * @param read where the reading stands, which may be past offsets that gave no parcel
   */
  Position checkpoint(Position read, Map<Entry.Key, @Nullable Entry> changes) {
    advance();
    if (ahead.isEmpty()) {
      position = read;
    }
    for (Parcel parcel : changed) {
      Entry.Held held = parcel.held();
      if (!parcel.done) {
        parcel.stored = true;
        changes.put(held.key(), held);
      } else if (parcel.stored) {
        changes.put(held.key(), null);
      }
    }
    changed.clear();
    return position;
  }

  private void advance() {
    while (!ahead.isEmpty() && mayPass(ahead.element())) {
      Parcel parcel = ahead.remove();
      position = requireNonNull(parcel.after);
      parcel.passed = true;
      if (!parcel.done) {
        parcel.shrink();
        changed.add(parcel);
      }
    }
  }

  private boolean mayPass(Parcel parcel) {
    return parcel.number <= furthestDone
        || requireNonNull(lines.get(parcel.message.player())).failing != null;
  }
}
