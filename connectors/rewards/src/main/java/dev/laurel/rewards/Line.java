package dev.laurel.rewards;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One player's parcels that are not yet handled, in order. {@link Backlog} guards it. */
final class Line {
  final Lane lane;
  final String player;

  /** Those that no handler has at the moment. */
  final ArrayDeque<Parcel> waiting = new ArrayDeque<>(2);

  /** How many are with a handler. They are all in one batch. */
  int out;

  /** The first parcel, from its first failure until it succeeds. */
  @Nullable Parcel failing;

  /** It waits for the time of its next attempt. */
  boolean resting;

  // The sort keys of the schedule's sets, so changed only while it is in neither.
  long ticket;
  long dueAt;

  Line(Lane lane, String player) {
    this.lane = lane;
    this.player = player;
  }

  /** Whether it is parked, and no attempt is due. */
  boolean isParked() {
    return resting && failing != null && failing.trouble != null && failing.trouble.parked();
  }
}
