package dev.laurel.topology.query;

import java.util.List;

/**
 * How an achievement's contests stand.
 *
 * @param more whether scopes are in play beyond those given
 */
public record GameStandings(
    String game, String achievement, List<ScopeStanding> scopes, boolean more) {}
