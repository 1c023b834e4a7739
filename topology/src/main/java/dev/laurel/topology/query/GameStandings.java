package dev.laurel.topology.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How some of an achievement's contests stand.
 *
 * @param more whether scopes are in play beyond those given
 */
public record GameStandings(List<ScopeStanding> scopes, boolean more) {
  /**
   * Asks for one scope or, if none is given, for the first {@code limit} in play after another.
   *
   * @param top the most places given for each
   * @param reveal whether the achievement may be a hidden one
   */
  public record Asked(
      String achievement,
      List<String> scope,
      @Nullable List<String> after,
      int top,
      int limit,
      boolean reveal) {}
}
