package dev.laurel.engine.achievement;

import dev.laurel.engine.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes an achievement ordered.
 *
 * @param first how many may earn it; 0 for any number
 * @param hold in milliseconds; negative if not given
 */
public record Contest(
    @Nullable Expression owner,
    boolean share,
    int first,
    @Nullable Pool pool,
    @Nullable Rank rank,
    long hold) {

  /** Slots that achievements share in each scope. The nth taken has the nth cost. */
  public record Pool(String name, List<Long> costs) {}

  /**
   * A ranking that pays when its scope closes.
   *
   * @param open the mask of {@code open}; 0 if it is open from the start
   * @param close the mask of {@code close}; 0 if it closes with its period
   * @param target what it takes to place at all, if given
   * @param points for each place; without any, the achievement's
   */
  public record Rank(
      long open,
      long close,
      boolean lowest,
      @Nullable Number target,
      @Nullable Expression places,
      List<Long> points) {}

  /**
   * Whether it ignores the unlocks of ordered achievements, which return only after their race time
   * has been settled.
   */
  public boolean ignoresOrderedUnlocks() {
    return first > 0 || rank != null || hold > 0;
  }

  /** Whether it keeps more of an event than its stats do: who sent it, or when. */
  public boolean notesContributions() {
    return share || rank != null || hold > 0;
  }

  /** Whether one holder's unlock can cost another theirs. */
  public boolean contested() {
    return first > 0 || pool != null || rank != null;
  }

  /** What the achievement competes in: its pool, else itself. */
  public String name(Achievement achievement) {
    return pool == null ? achievement.id() : "pool " + pool.name();
  }
}
