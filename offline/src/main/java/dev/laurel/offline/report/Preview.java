package dev.laurel.offline.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a correction would change.
 *
 * @param players how many it names
 * @param effects the first of them, player by player
 * @param moreEffects how many are not listed
 * @param takeBack whether what is {@code lost} is withdrawn. If not, it stays held
 * @param lost what was paid and is no longer earned, with what rested on it
 * @param gained what is newly earned, and will be paid
 * @param leftAlone the achievements that would need a part of the log that retention has removed
 */
public record Preview(
    int players,
    List<Effect> effects,
    long moreEffects,
    boolean takeBack,
    Forecast lost,
    Forecast gained,
    List<String> leftAlone) {
  /** What happens to one scope or one unlock. */
  public enum Kind {
    PROGRESS,
    NO_LONGER_EARNED,
    NEWLY_EARNED
  }

  /**
   * One change for one player.
   *
   * @param tier an unlock's
   * @param before with {@code after}, the progress; null is no value
   */
  public record Effect(
      String player,
      String achievement,
      List<String> scope,
      Kind kind,
      @Nullable Integer tier,
      @Nullable Number before,
      @Nullable Number after) {}
}
