package dev.laurel.engine.measure;

import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ModifiersTest {
  @Test
  void withByTheStatIsTheGreatestKeys() {
    var game = play("rival: {event: kill, by: victim, target: 2}");
    game.ann("kill victim: bob", "kill victim: cy", "kill victim: bob");
    assertThat(game.causes()).containsExactly("e3");
  }

  @Test
  void withByAMinIsTheLeastKeys() {
    var game =
        play(
            "a: {stats: {low: {event: kill, by: victim, min: damage}}, progress: low, target: 99}");
    assertThat(game.ann("kill victim: a, damage: 7", "kill victim: b, damage: 4").progress())
        .isEqualTo(4L);
  }

  @Test
  void eachCountsTheKeysThatMeetACondition() {
    var game = play("all-round: {event: kill, by: weapon, each: value >= 2, target: 2}");
    game.ann("kill weapon: axe", "kill weapon: axe", "kill weapon: bow", "kill weapon: bow");
    assertThat(game.causes()).containsExactly("e4");
  }

  @Test
  void eachSumsATermOfKeyAndValue() {
    var game =
        play(
            "worth: {event: bought, by: item, sum: amount, each: \"price[key] * value\", target: 99}",
            "constants: {price: {gem: 10, ore: 2}}");
    game.ann("bought item: gem", "bought item: ore, amount: 3", "bought item: unpriced");
    assertThat(game.progress()).isEqualTo(16L);
  }

  @Test
  void keyOfADoubleStaysADoubleWhenItIsWhole() {
    var game = play("a: {event: kill, by: range, each: key * 2.0, target: 99}");
    assertThat(game.ann("kill range: 3.0", "kill range: 0.5").progress()).isEqualTo(7.0);
  }

  @Test
  void eachReadsOtherStatsAsTheyAreAfterTheEvent() {
    var game =
        play(
            """
            ahead:
              stats:
                beaten: {event: kill, by: victim, each: value > losses.at(key)}
                losses: {event: died, by: killer}
              progress: beaten
              target: 9
            """);
    assertThat(game.ann("kill victim: bob", "kill victim: cy").progress()).isEqualTo(2L);
    assertThat(game.ann("died killer: bob").progress()).isEqualTo(1L);
  }

  @Test
  void windowIncludesItsEdge() {
    var game = play("double: {event: kill, within: 3s, target: 2}");
    assertThat(game.ann("kill 0s", "kill 3001ms", "kill 6001ms").causes()).containsExactly("e3");
  }

  @Test
  void lateEventCountsOnlyIfItIsStillInTheWindow() {
    var game = play("double: {event: kill, within: 3s, target: 2}");
    assertThat(game.ann("kill 10s", "kill 6s", "kill 7s").causes()).containsExactly("e3");
  }

  @Test
  void nextBestTakesOverWhenTheMaxLeavesTheWindow() {
    var game = play("a: {event: kill, max: damage, within: 5s, target: 99}");
    game.ann("kill 0s damage: 9", "kill 3s damage: 5", "kill 6s damage: 1");
    assertThat(game.progress()).isEqualTo(5L);
  }

  @Test
  void hugeTermLeavesNoTraceInAWindow() {
    var game = play("a: {event: kill, sum: range, within: 5s, when: claim}");
    game.ann("kill 0s range: 1e300", "kill 3s range: 0.25", "kill 6s range: 0.5");
    assertThat(game.progress()).isEqualTo(0.75);
  }

  @Test
  void chainLastsWhileNoGapIsLonger() {
    var game = play("spree: {event: kill, gap: 4s, target: 3}");
    game.ann("kill 0s", "kill 4s", "kill 8001ms", "kill 12s", "kill 16s");
    assertThat(game.causes()).containsExactly("e5");
  }

  @Test
  void lateMatchTooLongBeforeTheChainIsLeftOut() {
    var game = play("spree: {event: kill, gap: 4s, target: 9}");
    assertThat(game.ann("kill 20s", "kill 15s").progress()).isEqualTo(1L);
    assertThat(game.ann("kill 16s", "kill 12s").progress()).isEqualTo(3L);
  }

  @Test
  void valueOutsideOfDoesNotKeepAChainAlive() {
    var game = play("combo: {event: kill, distinct: weapon, of: [axe, bow], gap: 4s}");
    game.ann("kill 0s weapon: axe", "kill 3s weapon: fist", "kill 6s weapon: bow");
    assertThat(game.unlocks()).isEmpty();
    assertThat(game.progress()).isEqualTo(1L);
  }

  @Test
  void eachKeyHasItsOwnChain() {
    var game = play("both: {event: kill, by: weapon, gap: 2s, each: value, target: 9}");
    game.ann("kill 0s weapon: axe", "kill 1s weapon: bow", "kill 3s weapon: bow");
    assertThat(game.progress()).isEqualTo(2L);
  }

  @Test
  void resetEmptiesAllKeys() {
    var game = play("a: {event: kill, by: weapon, each: value, reset: [died, claim], target: 9}");
    game.ann("kill weapon: axe", "kill weapon: bow", "died", "kill weapon: axe");
    assertThat(game.progress()).isEqualTo(1L);
  }

  @Test
  void resetComesBeforeTheMeasure() {
    var game = play("a: {event: kill, reset: {event: kill, where: headshot}, target: 9}");
    assertThat(game.ann("kill", "kill", "kill headshot: true").progress()).isEqualTo(1L);
  }

  @Test
  void forgetRemovesOneKey() {
    var game = play("a: {event: kill, by: victim, forget: {event: died, key: killer}, target: 9}");
    game.ann("kill victim: bob", "kill victim: bob", "kill victim: cy", "died killer: bob");
    assertThat(game.progress()).isEqualTo(1L);
  }

  @Test
  void forgetWithoutByRemovesOneValue() {
    var game =
        play("a: {event: built, distinct: tile, forget: {event: lost, key: tile}, target: 3}");
    game.ann("built tile: a", "built tile: b", "lost tile: a", "built tile: c", "built tile: a");
    assertThat(game.causes()).containsExactly("e5");
  }
}
