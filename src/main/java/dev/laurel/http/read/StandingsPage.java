package dev.laurel.http.read;

import dev.laurel.topology.query.ScopeStanding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How some of an achievement's contests stand. */
public record StandingsPage(
    String game, String achievement, List<ScopeStanding> scopes, @Nullable String next) {}
