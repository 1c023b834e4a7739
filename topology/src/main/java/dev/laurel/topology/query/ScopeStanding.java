package dev.laurel.topology.query;

import dev.laurel.engine.ordered.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Standing} that can travel. What the achievement does not have is null. */
public record ScopeStanding(
    List<String> scope,
    Standing.@Nullable RankState rank,
    @Nullable Long entered,
    List<Standing.Place> places,
    @Nullable Long placesLeft,
    @Nullable Long slotsLeft,
    @Nullable Long nextCost) {

  static ScopeStanding of(Standing standing) {
    // A closed rank has forgotten who was in it.
    boolean running = standing.rank() != null && standing.rank() != Standing.RankState.CLOSED;
    return new ScopeStanding(
        standing.scope(),
        standing.rank(),
        running ? (Long) standing.entered() : null,
        standing.places(),
        standing.placesLeft(),
        standing.slotsLeft(),
        standing.nextCost());
  }
}
