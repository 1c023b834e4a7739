package dev.laurel.engine.ordered;

import dev.laurel.engine.achievement.Achievement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a rank, a race or a pool stands in one scope. What the achievement does not have is null.
 *
 * @param places of a rank that has not closed: who would place now, best first
 * @param entered how many holders are in that rank, placing or not
 * @param placesLeft of {@code first}
 * @param nextCost null also when no slot is left
 */
public record Standing(
    Achievement achievement,
    List<String> scope,
    @Nullable RankState rank,
    List<Place> places,
    long entered,
    @Nullable Long placesLeft,
    @Nullable Long slotsLeft,
    @Nullable Long nextCost) {

  /** Whether a rank would pay if it closed now. */
  public enum RankState {
    NOT_OPENED,
    OPEN,
    CLOSED
  }

  /** A holder's current place. */
  public record Place(int place, String holder, Number progress) {}
}
