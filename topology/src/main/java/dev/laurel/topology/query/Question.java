package dev.laurel.topology.query;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.ordered.Standings;
import dev.laurel.engine.player.Rarity;
import dev.laurel.engine.player.SavedPlayer;
import dev.laurel.engine.shuffle.Partitioner;
import dev.laurel.engine.view.Account;
import dev.laurel.engine.view.LogPage;
import dev.laurel.engine.view.Viewpoint;
import dev.laurel.topology.query.CommittedStores.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one partition can be asked. Questions and their answers are plain records, since they travel
 * between instances.
 */
public sealed interface Question<A> {
  Stage stage();

  Class<A> answerType();

  A answer(AskedPartition partition);

  /** The player of whom the answer must hold all that has been committed, if there is one. */
  default @Nullable String player() {
    return null;
  }

  /** Whether it takes time and heap for each holder in a rank, or for each rank. */
  default boolean walksRanks() {
    return false;
  }

  /** A question to the player stage, for a standby, since the owner does not answer. */
  record OfStandby<A>(Question<A> question) implements Question<A> {
    @Override
    public Stage stage() {
      return Stage.PLAYER;
    }

    @Override
    public Class<A> answerType() {
      return question.answerType();
    }

    @Override
    public A answer(AskedPartition partition) {
      return question.answer(partition);
    }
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
    public Counts answer(AskedPartition partition) {
      Rarity rarity = Rarity.in(partition.catalog(), partition.store());
      return new Counts(
          rarity.players(),
          rarity.holders().entrySet().stream()
              .map(held -> new Held(held.getKey(), held.getValue()))
              .toList());
    }
  }

  /** A player's trophies, and the progress that is not ordered. */
  record ReadPlayer(Viewpoint viewpoint) implements Question<ReadPlayer.Found> {
    /** With the command whose catalog it was read by. */
    public record Found(int command, Account account) {}

    @Override
    public Stage stage() {
      return Stage.PLAYER;
    }

    @Override
    public Class<Found> answerType() {
      return Found.class;
    }

    @Override
    public String player() {
      return viewpoint.holder();
    }

    @Override
    public Found answer(AskedPartition partition) {
      SavedPlayer player = partition.player(player());
      return new Found(
          partition.state().command(),
          Account.ofPlayer(partition.catalog(), player, partition.trophies(player), viewpoint));
    }
  }

  /** A stretch of a player's log. */
  record ReadLog(@Override String player, LogPage.Range range) implements Question<ReadLog.Logged> {
    /** With the command whose catalog it was read by. */
    public record Logged(int command, LogPage page) {}

    @Override
    public Stage stage() {
      return Stage.PLAYER;
    }

    @Override
    public Class<Logged> answerType() {
      return Logged.class;
    }

    @Override
    public Logged answer(AskedPartition partition) {
      return new Logged(
          partition.state().command(),
          LogPage.of(partition.catalog(), partition.player(player), range));
    }
  }

  /** A player's or an owner's progress in the ordered achievements. */
  record ReadOrdered(Viewpoint viewpoint, boolean owner) implements Question<Account> {
    @Override
    public Stage stage() {
      return Stage.ORDERED;
    }

    @Override
    public Class<Account> answerType() {
      return Account.class;
    }

    @Override
    public boolean walksRanks() {
      return viewpoint.scopes() > 0;
    }

    @Override
    public Account answer(AskedPartition partition) {
      return Account.ordered(partition.catalog(), partition.standings(), viewpoint, owner);
    }
  }

  /** The first so many of its scopes in play, of those after one. */
  record ListScopes(String achievement, @Nullable List<String> after, int most)
      implements Question<ListScopes.Listed> {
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
    public Listed answer(AskedPartition partition) {
      Achievement asked = partition.contest(achievement);
      return new Listed(partition.standings().scopesInPlay(asked, after, most));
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
    public boolean walksRanks() {
      return true;
    }

    @Override
    public Read answer(AskedPartition partition) {
      Achievement asked = partition.contest(achievement);
      var routes = new Partitioner(partition.count());
      Standings standings = partition.standings();
      return new Read(
          scopes.stream()
              .filter(scope -> routes.partition(asked, scope) == partition.number())
              .map(scope -> ScopeStanding.of(standings.of(asked, scope, top, now)))
              .toList());
    }
  }
}
