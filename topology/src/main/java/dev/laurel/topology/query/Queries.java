package dev.laurel.topology.query;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Tier;
import dev.laurel.engine.ordered.Routes;
import dev.laurel.engine.player.Rarity;
import dev.laurel.engine.state.Values;
import dev.laurel.topology.CommittedStores;
import dev.laurel.topology.query.Question.CountHolders;
import dev.laurel.topology.query.Question.ListScopes;
import dev.laurel.topology.query.Question.ReadScopes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/** The questions about a whole game. Each throws {@link QueryException} if it has no answer. */
public final class Queries {
  private static final int MOST_PLACES = 100_000;

  private final CommittedStores stores;
  private final Gathering gathering;

  public Queries(CommittedStores stores, Gathering gathering) {
    this.stores = stores;
    this.gathering = gathering;
  }

  public GameRarity rarity() throws InterruptedException {
    long players = 0;
    var holders = new HashMap<Rarity.TierOf, Long>();
    for (CountHolders.Counts part : gathering.ask(new CountHolders(), everyPartition())) {
      players += part.players();
      part.tiers().forEach(held -> holders.merge(held.tier(), held.holders(), Long::sum));
    }
    Catalog catalog = stores.catalog();
    var rows = new ArrayList<GameRarity.Row>();
    for (Achievement achievement : catalog.achievements()) {
      for (Tier tier : achievement.tiers()) {
        long held = holders.getOrDefault(new Rarity.TierOf(achievement.id(), tier.number()), 0L);
        rows.add(
            new GameRarity.Row(
                achievement.id(),
                tier.number(),
                tier.name().toString(),
                held,
                percent(held, players)));
      }
    }
    return new GameRarity(catalog.game(), players, rows);
  }

  private static double percent(long holders, long players) {
    return BigDecimal.valueOf(100.0 * holders / Math.max(1, players))
        .round(new MathContext(3))
        .doubleValue();
  }

  /**
   * Of one scope or, if none is given, of the first {@code limit} in play.
   *
   * @param top the most places given for each
   */
  public GameStandings standings(String id, List<String> scope, int top, int limit)
      throws InterruptedException {
    Catalog catalog = stores.catalog();
    Achievement achievement = Contests.find(catalog, id);
    long now = System.currentTimeMillis();
    List<List<String>> scopes;
    if (!scope.isEmpty()) {
      scopes = List.of(Contests.scope(achievement, scope, now));
    } else if (Contests.hasScopes(achievement)) {
      scopes = scopesInPlay(id, limit + 1);
    } else {
      scopes = List.of(List.of());
    }
    List<List<String>> shown = scopes.stream().limit(limit).toList();
    if ((long) shown.size() * top > MOST_PLACES) {
      throw new QueryException(
          QueryException.Kind.BAD_QUESTION,
          "The top %,d of %,d scopes could be over %,d places. Ask for fewer of either."
              .formatted(top, shown.size(), MOST_PLACES));
    }
    var routes = new Routes(stores.partitions());
    List<Integer> partitions = shown.stream().map(s -> routes.partition(achievement, s)).toList();
    List<ScopeStanding> standings =
        gathering.ask(new ReadScopes(id, shown, top, now), partitions).stream()
            .flatMap(part -> part.standings().stream())
            .sorted(Comparator.comparing(ScopeStanding::scope, Values::compare))
            .toList();
    return new GameStandings(catalog.game(), id, standings, scopes.size() > limit);
  }

  private List<List<String>> scopesInPlay(String id, int most) throws InterruptedException {
    return gathering.ask(new ListScopes(id, most), everyPartition()).stream()
        .flatMap(part -> part.scopes().stream())
        .sorted(Values::compare)
        .limit(most)
        .toList();
  }

  private List<Integer> everyPartition() {
    return IntStream.range(0, stores.partitions()).boxed().toList();
  }
}
