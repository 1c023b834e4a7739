package dev.laurel.engine.measure;

import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.outcome.Unlock;
import org.junit.jupiter.api.Test;

class MeasuresTest {
  @Test
  void countTakesOnlyMatchingEventsOfItsOwnPlayer() {
    var game = play("axeman: {event: kill, where: weapon == 'axe', target: 2}");
    game.ann("kill weapon: axe", "kill weapon: bow", "died").by("bob", "kill weapon: axe");
    assertThat(game.unlocks()).isEmpty();

    game.ann("kill weapon: axe", "kill weapon: axe");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "axeman"));
    assertThat(game.causes()).containsExactly("e5");
  }

  @Test
  void statMayListSeveralEventTypes() {
    var game = play("busy: {event: [kill, died], target: 2}").ann("kill", "login", "died");
    assertThat(game.causes()).containsExactly("e3");
  }

  @Test
  void sumTakesNegativeTerms() {
    var game = play("rich: {event: bought, sum: amount, target: 10}");
    game.ann("bought amount: 8", "bought amount: -3", "bought amount: 4", "bought");
    assertThat(game.causes()).containsExactly("e4");
  }

  @Test
  void sumOfIntsSaturatesAtBothEnds() {
    var game = play("rich: {event: bought, sum: amount, target: 5, when: claim}");
    game.ann("bought amount: " + Long.MAX_VALUE, "bought amount: 9");
    assertThat(game.progress()).isEqualTo(Long.MAX_VALUE);

    String least = "bought amount: " + Long.MIN_VALUE;
    assertThat(game.ann(least, least, least).progress()).isEqualTo(Long.MIN_VALUE);
  }

  @Test
  void doublesAreReadToNinePlaces() {
    var game =
        play(
            """
            reaches: {event: kill, sum: range, target: 0.3}
            ties: {stats: {total: {event: kill, sum: range}}, progress: total == 0.3}
            """);
    game.ann("kill range: 0.1", "kill range: 0.2");
    assertThat(game.heard().unlocks()).extracting(Unlock::progress).containsExactly(0.3, 1L);
  }

  @Test
  void maxIsTheGreatestSeen() {
    var game = play("heavy: {event: kill, max: damage, target: 10}");
    assertThat(game.ann("kill damage: 7", "kill damage: 4").progress()).isEqualTo(7L);
  }

  @Test
  void emptyMinHasNoValueUnlessItGivesADefault() {
    var game =
        play(
            """
            bare: {stats: {least: {event: kill, min: damage}}, progress: least < 3, when: claim}
            given:
              stats: {least: {event: kill, min: damage, default: 0}}
              progress: least < 3
              when: claim
            """);
    assertThat(game.ann("claim").unlocks()).containsExactly(unlock("ann", "given"));
    assertThat(game.ann("kill damage: 2", "kill damage: 9", "claim").causes())
        .containsExactly("e1", "e4");
  }

  @Test
  void latestGoesByTimeAndOnATieByTheLog() {
    var game = play("level: {event: kill, latest: damage, target: 99}");
    assertThat(game.ann("kill 9s damage: 5", "kill 1s damage: 7").progress()).isEqualTo(5L);
    assertThat(game.ann("kill 9s damage: 2").progress()).isEqualTo(2L);
  }

  @Test
  void distinctCountsEachElementOfAList() {
    var game = play("varied: {event: kill, distinct: labels, target: 9}");
    game.ann("kill labels: [a, b, a]", "kill labels: [b, c]", "kill labels: []");
    assertThat(game.progress()).isEqualTo(3L);
  }

  @Test
  void ofLimitsTheValuesAndSetsTheTarget() {
    var game =
        play("set: {event: kill, distinct: weapon, of: melee}", "constants: {melee: [axe, club]}");
    game.ann("kill weapon: axe", "kill weapon: bow");
    assertThat(game.scopes("ann").get(0).stats().get(0).missing()).containsExactly("club");
    assertThat(game.ann("kill weapon: club").causes()).containsExactly("e3");
  }

  @Test
  void wholeDoubleIsTheSameValueAsItsInt() {
    var game = play("set: {event: kill, distinct: range, of: [1, 2.5]}");
    assertThat(game.ann("kill range: 1.0", "kill range: 2.5").causes()).containsExactly("e2");
  }

  @Test
  void sequenceTakesStepsInOrderWithOthersBetween() {
    var game = play("tour: {sequence: [login, kill, ended]}");
    game.ann("kill", "login", "ended", "died", "kill", "login", "ended");
    assertThat(game.causes()).containsExactly("e7");
  }

  @Test
  void oneEventServesOneStepOfAnAttempt() {
    var game = play("thrice: {sequence: [kill, kill, kill]}").ann("kill", "kill", "kill");
    assertThat(game.causes()).containsExactly("e3");
  }

  @Test
  void stepsWithByMustShareTheirKey() {
    var game = play("payback: {sequence: [{event: died, by: killer}, {event: kill, by: victim}]}");
    game.ann("died killer: bob", "kill victim: cy", "kill victim: bob");
    assertThat(game.causes()).containsExactly("e3");
  }

  @Test
  void laterAttemptOutlivesAnEarlierOneInAWindow() {
    var game = play("quick: {sequence: [login, kill, ended], within: 10s}");
    game.ann("login 0s", "kill 1s", "login 8s", "ended 11s", "kill 12s", "ended 18s");
    assertThat(game.causes()).containsExactly("e6");
  }

  private static final String REALM =
      "realm: {event: built, connected: {node: tile, links: borders},"
          + " forget: {event: lost, key: tile}, target: 9}";

  @Test
  void nodesAreJoinedIfEitherListsTheOther() {
    var game = play(REALM).ann("built tile: a, borders: [b]", "built tile: c, borders: [b, x]");
    assertThat(game.progress()).isEqualTo(1L);
    assertThat(game.ann("built tile: b, borders: []").progress()).isEqualTo(3L);
    assertThat(game.ann("lost tile: b").progress()).isEqualTo(1L);
  }

  @Test
  void addingAHeldNodeReplacesItsLinks() {
    var game = play(REALM).ann("built tile: a, borders: [b]", "built tile: b, borders: []");
    assertThat(game.progress()).isEqualTo(2L);
    assertThat(game.ann("built tile: a, borders: [z]").progress()).isEqualTo(1L);
  }
}
