package dev.laurel.topology.query;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.ordered.Routes;
import dev.laurel.engine.ordered.Standings;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.player.Rarity;
import dev.laurel.engine.state.Store;
import dev.laurel.topology.CommittedStores.Stage;
import java.util.List;

/**
 * What one partition can be asked. Questions and their answers are plain records, since they travel
 * between instances.
 */
public sealed interface Question<A> {
  Stage stage();

  Class<A> answerType();

  A answer(Partition partition);

  /** A partition's committed state. Its stages are given no event, so they put nothing out. */
  record Partition(Catalog catalog, Store store, int number, int count) implements Outputs {
    PlayerStage players() {
      return new PlayerStage(catalog, store, this, new Dispatch(catalog, number, count));
    }

    Standings standings() {
      return new OrderedStage(catalog, store, number, count, result -> {}).standings();
    }

    Achievement achievement(String id) {
      return Contests.find(catalog, id);
    }

    @Override
    public void unlock(Unlock unlock) {}

    @Override
    public void notice(Notice notice) {}

    @Override
    public void problem(Event event, Problem problem) {}
  }

  /** How many of its players hold each tier. */
  record CountHolders() implements Question<CountHolders.Counts> {
    /** Without the tiers that no one holds. */
    public record Counts(long players, List<Held> tiers) {}

    /** One tier's holders. */
    public record Held(Rarity.TierOf tier, long holders) {}

    @Override
    public Stage stage() {
      return Stage.PLAYER;
    }

    @Override
    public Class<Counts> answerType() {
      return Counts.class;
    }

    @Override
    public Counts answer(Partition partition) {
      Rarity rarity = partition.players().rarity();
      return new Counts(
          rarity.players(),
          rarity.holders().entrySet().stream()
              .map(held -> new Held(held.getKey(), held.getValue()))
              .toList());
    }
  }

  /** The first so many of its scopes in play. */
  record ListScopes(String achievement, int most) implements Question<ListScopes.Listed> {
    /** In the engine's order. */
    public record Listed(List<List<String>> scopes) {}

    @Override
    public Stage stage() {
      return Stage.ORDERED;
    }

    @Override
    public Class<Listed> answerType() {
      return Listed.class;
    }

    @Override
    public Listed answer(Partition partition) {
      return new Listed(
          partition.standings().scopesInPlay(partition.achievement(achievement), most));
    }
  }

  /** How those of these scopes stand that lie in the partition. */
  record ReadScopes(String achievement, List<List<String>> scopes, int top, long now)
      implements Question<ReadScopes.Read> {
    /** In the order asked. */
    public record Read(List<ScopeStanding> standings) {}

    @Override
    public Stage stage() {
      return Stage.ORDERED;
    }

    @Override
    public Class<Read> answerType() {
      return Read.class;
    }

    @Override
    public Read answer(Partition partition) {
      Achievement asked = partition.achievement(achievement);
      var routes = new Routes(partition.count());
      Standings standings = partition.standings();
      return new Read(
          scopes.stream()
              .filter(scope -> routes.partition(asked, scope) == partition.number())
              .map(scope -> ScopeStanding.of(standings.of(asked, scope, top, now)))
              .toList());
    }
  }
}
