package dev.laurel.engine.fold;

import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.outcome.Unlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An event that a stat skips for want of a value does not match that stat. */
class NoValueTest {
  @Test
  void entersNoOneInALowestFirstRank() {
    var game =
        play("best: {event: kill, sum: damage, per: match, rank: {close: ended, order: lowest}}");
    game.ann("kill match: m, damage: 3").by("bob", "kill match: m", "ended match: m").finish();
    assertThat(game.heard().unlocks()).extracting(Unlock::player).containsExactly("ann");
  }

  @Test
  void givesNoPartInAShare() {
    var game = play("goal: {event: kill, sum: damage, owner: match, share: true, target: 3}");
    game.by("bob", "kill 1s match: m").ann("kill 2s match: m, damage: 3").finish();
    assertThat(game.heard().unlocks()).extracting(Unlock::player).containsExactly("ann");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum: damage",
        "max: damage",
        "by: damage",
        "distinct: damage",
        "sum: damage, ordered: true"
      })
  void doesNotMakeKeepPay(String measure) {
    var game = play("a: {event: kill, repeat: always, keep: true, " + measure + "}");
    assertThat(game.ann("kill damage: 3", "kill", "kill damage: 3").finish().causes())
        .containsExactly("e1", "e3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gap: 10s", "within: 10s"})
  void doesNotMoveNow(String modifier) {
    var game = play("a: {event: kill, sum: damage, target: 2, " + modifier + "}");
    assertThat(game.ann("kill 0s damage: 1", "kill 1m", "kill 5s damage: 1").causes())
        .containsExactly("e3");
  }

  @Test
  void doesNotKeepAScopeFromExpiring() {
    var game = play("a: {event: kill, sum: damage, target: 2, per: match, expire: 10s}");
    game.ann("kill 0s match: m, damage: 1", "kill 8s match: m", "kill 16s match: m, damage: 1");
    assertThat(game.unlocks()).isEmpty();
  }

  @Test
  void stillTouchesThroughAnotherStat() {
    var game =
        play(
            "a: {stats: {harm: {event: kill, sum: damage}, kills: {event: kill}}, progress: harm + kills, target: 2}");
    assertThat(game.ann("kill", "kill").causes()).containsExactly("e2");
  }

  @Test
  void valueThatOfLeavesOutIsStillAMatch() {
    var game = play("a: {event: kill, distinct: weapon, of: [axe], repeat: always, keep: true}");
    assertThat(game.ann("kill weapon: axe", "kill weapon: bow").causes())
        .containsExactly("e1", "e2");
  }
}
