package dev.laurel.engine.ordered;

import static dev.laurel.engine.ordered.League.catalog;
import static dev.laurel.engine.ordered.League.play;
import static dev.laurel.engine.ordered.League.winners;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.outcome.Unlock;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code for}, {@code owner} and {@code share}. */
class TeamsTest {
  @Test
  void forCountsOnceForEachPlayerNamedAndNotForItsOwn() {
    var game = play("a: {event: scored, for: party, target: 2}");
    game.ann("scored 1s party: [bob, bob, '', cy]", "scored 2s", "scored 3s party: []");
    game.by("dee", "scored 4s party: [cy, '', ann]");
    assertThat(winners(game)).containsExactly("cy a");
    assertThat(game.causes()).containsExactly("e4");
  }

  @Test
  void resetDoesNotInheritFor() {
    var game = play("a: {event: scored, for: party, reset: fouled, target: 2}");
    game.ann(
        "scored 1s party: [bob, cy]", "fouled 2s party: [bob, cy]", "scored 4s party: [bob, cy]");
    assertThat(winners(game.by("bob", "fouled 3s"))).containsExactly("cy a");
  }

  @Test
  void onePlayersFoulSpoilsItForTheWholeParty() {
    var game =
        play(
            "fair: {per: match, stats: {fouls: {event: fouled, for: party}}, progress: fouls == 0, when: {event: ended, for: party}}");
    game.by(
        "server", "ended 5s match: m, party: [ann, bob]", "ended 6s match: n, party: [bob, cy]");
    game.ann("fouled 1s match: m, party: [ann, bob]");
    assertThat(winners(game)).containsExactly("bob fair in n", "cy fair in n");
  }

  @Test
  void whereMayReadAnotherPlayersStatThroughFor() {
    var game =
        play(
            """
            stopper:
              stats:
                run: {event: scored, by: event.player, for: party}
                stops: {event: fouled, where: run.at(victim) >= 2}
              progress: stops
            """);
    game.by("bob", "scored 1s party: [ann]", "scored 3s party: [ann]");
    game.ann("fouled 2s victim: bob", "fouled 4s victim: cy", "fouled 5s victim: bob");
    assertThat(game.finish().causes()).containsExactly("e5");
  }

  @Test
  void ownersUnlockGoesToThePlayerWhoCompletedIt() {
    var game = play("a: {event: scored, owner: team, target: 2}");
    game.by("bob", "scored 3s team: red", "scored 4s team: red")
        .ann("scored 1s team: red", "scored 2s team: blue", "scored 2s");
    assertThat(winners(game)).containsExactly("bob a for red");
  }

  @Test
  void eachOwnerOfAListHasItsOwnProgress() {
    var game = play("a: {event: scored, owner: party, target: 2}");
    game.ann("scored 1s party: [x, y]").by("bob", "scored 2s party: [y, z]");
    assertThat(winners(game)).containsExactly("bob a for y");
  }

  @Test
  void sharePaysEachTierToThoseWhoHaveSoFarMatchedAStat() {
    var game = play("a: {event: scored, sum: goals, owner: team, share: true, tiers: [2, 4]}");
    game.ann("scored 1s team: red", "scored 2s team: red")
        .by("bob", "scored 3s team: red, goals: 2");
    game.by("cy", "scored 4s team: red").by("dee", "scored 1s team: blue");
    assertThat(winners(game))
        .containsExactly("ann a for red", "ann a tier 2 for red", "bob a tier 2 for red");
    assertThat(game.heard().unlocks()).extracting(Unlock::id).doesNotHaveDuplicates();
  }

  @Test
  void claimingForAnOwnerIsNotTakingPart() {
    var game = play("a: {event: scored, owner: team, share: true, when: claimed}");
    assertThat(winners(game.ann("scored 1s team: red").by("bob", "claimed 2s team: red")))
        .containsExactly("ann a for red");
  }

  @Test
  void shareIsOfTheScopeThatGotThere() {
    var game = play("a: {event: scored, owner: team, share: true, per: match, target: 2}");
    game.ann("scored 1s team: red, match: m")
        .by("bob", "scored 2s team: red, match: n")
        .by("cy", "scored 3s team: red, match: n");
    assertThat(winners(game)).containsExactly("bob a in n for red", "cy a in n for red");
  }

  @Test
  void relockForgetsWhoTookPart() {
    var game =
        play(
            "a: {event: scored, owner: team, share: true, target: 2, relock: {event: scored, where: goals == 0}}");
    game.ann("scored 1s team: red", "scored 2s team: red")
        .by("bob", "scored 3s team: red, goals: 0")
        .by("cy", "scored 4s team: red");
    assertThat(winners(game)).containsExactly("ann a for red", "bob a for red", "cy a for red");
    assertThat(game.heard().unlocks()).extracting(Unlock::occurrence).containsExactly(1L, 2L, 2L);
  }

  @Test
  void hiddenAchievementTellsTheSameWhereverItsScopesLie() {
    for (int partitions : List.of(1, 7)) {
      var cluster =
          new Cluster(
              catalog(
                  "a: {event: scored, per: match, repeat: each, target: 2, hidden: true, ordered: true}"),
              1,
              partitions);
      cluster
          .live("ann scored 1s match: m")
          .live("ann scored 2s match: m")
          .live("ann scored 3s match: n")
          .at("9s");
      assertThat(cluster.winners()).containsExactly("ann a in m");
      assertThat(cluster.heard.notices()).isEmpty();
    }
  }
}
