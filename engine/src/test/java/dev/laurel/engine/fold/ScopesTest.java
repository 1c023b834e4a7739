package dev.laurel.engine.fold;

import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.outcome.Unlock;
import org.junit.jupiter.api.Test;

class ScopesTest {
  @Test
  void onceIsEarnedByWhicheverScopeGetsThereFirst() {
    var game = play("pair: {event: kill, per: match, target: 2}");
    game.ann("kill match: a", "kill match: b", "kill match: b", "kill match: a");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "pair").in("b"));
  }

  @Test
  void withOnceEachTierIsPaidOnceOverAllScopes() {
    var game = play("a: {event: kill, per: match, tiers: [1, 2]}");
    game.ann("kill match: a", "kill match: b", "kill match: b");
    assertThat(game.unlocks())
        .containsExactly(unlock("ann", "a").in("a"), unlock("ann", "a").tier(2).in("b"));
  }

  @Test
  void eachIsEarnedOnceInEveryScope() {
    var game = play("a: {event: kill, per: match, repeat: each}");
    game.ann("kill match: a", "kill match: b", "kill match: a");
    assertThat(game.causes()).containsExactly("e1", "e2");
    assertThat(game.heard().unlocks()).extracting(Unlock::occurrence).containsOnly(1L);
    assertThat(game.heard().unlocks()).extracting(Unlock::id).doesNotHaveDuplicates();
  }

  @Test
  void alwaysNumbersOccurrencesOverAllScopes() {
    var game = play("a: {event: kill, per: match, repeat: always}");
    assertThat(game.ann("kill match: a", "kill match: b").heard().unlocks())
        .extracting(Unlock::occurrence)
        .containsExactly(1L, 2L);
  }

  @Test
  void scopeIsItsPartsAsTextWithThePeriodLast() {
    var game = play("a: {event: kill, per: [range, headshot], period: month, repeat: each}");
    assertThat(game.ann("kill range: 2.0, headshot: true").unlocks())
        .containsExactly(unlock("ann", "a").in("2", "true", "2027-01"));
  }

  @Test
  void partsThatRunTogetherAlikeAreStillTwoScopes() {
    var game = play("a: {event: kill, per: [match, weapon], repeat: each}");
    game.ann("kill match: a, weapon: bc", "kill match: ab, weapon: c");
    assertThat(game.heard().unlocks()).extracting(Unlock::id).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void listPutsTheEventInAScopeForEachDifferentElement() {
    var game = play("a: {event: kill, per: labels, repeat: each, target: 2}");
    game.ann("kill labels: [x, x, y]", "kill labels: [y, z]");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "a").in("y"));
  }

  @Test
  void relockWithEachForgetsOneScopeAndWithOnceThemAll() {
    var game =
        play(
            """
            each: {event: kill, per: match, repeat: each, target: 2, relock: died}
            once: {event: kill, per: match, target: 2, relock: died}
            """);
    game.ann("kill match: a", "died match: b", "kill match: a");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "each").in("a"));
  }

  private static final String FLAWLESS =
      """
      flawless:
        per: match
        repeat: each
        expire: 1d
        stats: {deaths: {event: died}, kills: {event: kill}}
        progress: deaths == 0
        when: ended
        relock: claim
      """;

  @Test
  void expiredScopeDoesNotStartAfresh() {
    var game = play(FLAWLESS).ann("died 0d match: a", "kill 2d match: b", "ended 2d match: a");
    assertThat(game.unlocks()).isEmpty();
    assertThat(game.scopes("ann"))
        .extracting(Progress::status)
        .containsExactly(Progress.Status.OVER, Progress.Status.READY);
  }

  @Test
  void scopeIsOverOnlyAfterMoreThanItsTime() {
    var game = play(FLAWLESS);
    game.by("ann", "kill 0d match: a", "ended 1d match: a");
    game.by("bob", "kill 0d match: a", "ended 86400001ms match: a");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "flawless").in("a"));
  }

  @Test
  void lateEventFindsItsScopeOverOnceANewerOneWasFolded() {
    var game = play(FLAWLESS).ann("kill 0d match: a", "kill 2d match: b", "ended 1h match: a");
    assertThat(game.unlocks()).isEmpty();
  }

  @Test
  void relockRevivesAScopeThatWasOver() {
    var game = play(FLAWLESS);
    game.ann("died 0d match: a", "kill 2d match: b", "claim match: a", "ended match: a");
    assertThat(game.causes()).containsExactly("e4");
  }

  @Test
  void expiredScopeIsStillHeld() {
    var game = play(FLAWLESS + "after: {event: login, requires: [flawless]}");
    game.ann("ended 0d match: a", "kill 5d match: b", "ended match: a", "login");
    assertThat(game.causes()).containsExactly("e1", "e4");
  }
}
