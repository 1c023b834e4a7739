package dev.laurel.offline.report;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a deploy would pay for the past.
 *
 * @param achievements those that would pay anything, by id
 */
public record Forecast(List<Gain> achievements, Gain total) {
  public static final Forecast NOTHING = new Forecast(List.of(), new Gain(null, 0, 0, 0, Map.of()));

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
}
