package dev.laurel.offline.report;

import dev.laurel.engine.state.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a deploy or a correction would pay for the past, and what progress it would take away.
 *
 * @param achievements those that would pay anything, by id
 * @param falls those in which anyone's progress would fall, by id
 */
public record Forecast(List<Gain> achievements, Gain total, List<Fall> falls) {
  public static final Forecast NOTHING =
      new Forecast(List.of(), new Gain(null, 0, 0, 0, Map.of()), List.of());

  /**
   * The new unlocks of one achievement or, without one, of all.
   *
   * @param players how many different ones get any
   * @param rewards a number is summed under its name, and any other value is counted
   */
  public record Gain(
      @Nullable String achievement,
      long players,
      long unlocks,
      long points,
      Map<String, BigDecimal> rewards) {}

  /**
   * The progress lost in one achievement.
   *
   * @param holders how many players or owners lose any
   * @param total what they lose together, in all scopes
   * @param largest the few greatest losses, greatest first
   */
  public record Fall(String achievement, long holders, Number total, List<Loss> largest) {}

  /** One holder's progress in one scope. */
  public record Loss(String holder, List<String> scope, Number before, Number after) {
    public Number amount() {
      return Numbers.narrowed(
          Numbers.exactMinus(before, after), !(before instanceof Long && after instanceof Long));
    }
  }
}
