package dev.laurel.engine.player;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The players of the running batch, and the parts of the log that it must read for them. */
final class PlayerRanges {
  private final Players players;
  private final Map<String, RefoldQueue.Request> requests = new HashMap<>();
  private @Nullable NavigableMap<Long, Long> needed;

  PlayerRanges(Players players) {
    this.players = players;
    players.queue.running().forEach(request -> requests.put(request.player(), request));
  }

  /** Null for a player who is not in the batch. */
  RefoldQueue.@Nullable Request request(String player) {
    return requests.get(player);
  }

  /** The first offset from this one on that is needed. A banned player's history is not. */
  long nextNeeded(long offset, Predicate<String> banned) {
    if (needed == null) {
      needed = neededRanges(banned);
    }
    return Math.max(offset, requireNonNull(needed.ceilingEntry(offset)).getValue());
  }

  /**
   * By their last offsets, with no overlap. It reads all that follows the earliest end of a
   * history.
   */
  private NavigableMap<Long, Long> neededRanges(Predicate<String> banned) {
    var ranges = new ArrayList<EventRanges.Range>();
    for (RefoldQueue.Request request : requests.values()) {
      ranges.add(new EventRanges.Range(request.offset(), Long.MAX_VALUE));
      Player player = banned.test(request.player()) ? null : players.live.find(request.player());
      if (player != null) {
        ranges.addAll(player.ranges.all());
      }
    }
    ranges.sort(Comparator.comparingLong(EventRanges.Range::first));
    var byLast = new TreeMap<Long, Long>();
    for (EventRanges.Range range : ranges) {
      if (byLast.isEmpty() || range.first() > byLast.lastKey()) {
        byLast.put(range.last(), range.first());
      } else if (range.last() > byLast.lastKey()) {
        byLast.put(range.last(), byLast.pollLastEntry().getValue());
      }
    }
    return byLast;
  }
}
