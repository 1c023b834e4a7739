package dev.laurel.engine.fold;

import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.engine.outcome.Unlock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EarningTest {
  @Test
  void jumpUnlocksEveryTierThatItPasses() {
    var game = play("rich: {event: bought, sum: amount, tiers: [10, 20, 30]}");
    assertThat(game.ann("bought amount: 25").unlocks())
        .containsExactly(unlock("ann", "rich"), unlock("ann", "rich").tier(2));
  }

  @Test
  void tierIsNotPaidAgainWhenProgressFallsAndReturns() {
    var game = play("rich: {event: bought, sum: amount, tiers: [10, 20]}");
    game.ann("bought amount: 10", "bought amount: -5", "bought amount: 5");
    assertThat(game.causes()).containsExactly("e1");
  }

  @Test
  void tierPaysItsOwnOrElseTheAchievements() {
    var game =
        play(
            """
            a:
              event: kill
              points: 5
              reward: {coins: 1}
              tiers: [1, {target: 2, tier: 7, points: 9, reward: {hats: [red]}}]
            """);
    assertThat(game.ann("kill", "kill").heard().unlocks())
        .extracting(Unlock::tier, Unlock::points, Unlock::reward)
        .containsExactly(
            tuple(1, 5L, Map.of("coins", 1L)), tuple(7, 9L, Map.of("hats", List.of("red"))));
  }

  @Test
  void withoutProgressEveryStatMustReachItsTarget() {
    var stats = "stats: {kills: {event: kill, target: 2}, deaths: {event: died}}";
    var game = play("all: {%s}\nany: {%s, target: 1}".formatted(stats, stats));
    game.ann("kill", "died", "kill");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "any"), unlock("ann", "all"));
    assertThat(game.causes()).containsExactly("e2", "e3");
  }

  @Test
  void onlyAnEventThatTouchesCanUnlock() {
    var game = play("calm: {stats: {heads: {event: kill, where: headshot}}, progress: heads == 0}");
    assertThat(game.ann("kill headshot: false", "login").unlocks()).isEmpty();
  }

  @Test
  void alwaysKeepsTheSurplusOfAPlainSum() {
    var game = play("level: {event: bought, sum: amount, target: 10, repeat: always}");
    game.ann("bought amount: 27", "bought amount: 3");
    assertThat(game.causes()).containsExactly("e1", "e1", "e2");
    assertThat(game.heard().unlocks()).extracting(Unlock::occurrence).containsExactly(1L, 2L, 3L);
  }

  @Test
  void surplusOfDoublesLosesNoUnlockToRounding() {
    var game = play("mile: {event: kill, sum: range, target: 0.1, repeat: always}");
    assertThat(game.ann("kill range: 0.3", "kill range: 0.7").unlocks()).hasSize(10);
  }

  @Test
  void alwaysEmptiesEveryOtherKindOfStat() {
    var game = play("level: {event: bought, sum: amount, within: 1d, target: 10, repeat: always}");
    assertThat(game.ann("bought amount: 27", "bought amount: 3").causes()).containsExactly("e1");
  }

  @Test
  void keepSpendsNothing() {
    var game = play("quick: {event: kill, within: 3s, target: 2, repeat: always, keep: true}");
    game.ann("kill 0s", "kill 2s", "kill 4s", "kill 9s");
    assertThat(game.causes()).containsExactly("e2", "e3");
  }

  @Test
  void scopeIgnoresEventsWhileItCoolsDown() {
    var game = play("bonus: {event: kill, target: 2, repeat: always, cooldown: 22h}");
    game.ann("kill 0h", "kill 1h", "kill 22h", "kill 0h", "kill 23h", "kill 24h");
    assertThat(game.causes()).containsExactly("e2", "e6");
  }

  @Test
  void whenHoldsTheUnlockUntilItsEvent() {
    var game = play("quest: {event: kill, when: claim}").ann("claim", "kill", "kill");
    assertThat(game.scopes("ann"))
        .extracting(Progress::status)
        .containsExactly(Progress.Status.READY);
    assertThat(game.ann("claim", "claim").causes()).containsExactly("e4");
  }

  @Test
  void resetOnTheWhenEventWaitsUntilAfterTheUnlock() {
    var game = play("comeback: {event: died, target: 2, reset: kill, when: kill, repeat: always}");
    game.ann("died", "kill", "died", "kill", "died", "died", "kill");
    assertThat(game.causes()).containsExactly("e7");
  }

  private static final String DAILY =
      "daily: {event: kill, period: day, repeat: each, when: claim, grace: 2d}";

  @Test
  void graceClaimsEndedScopesOldestFirstAndThenTodays() {
    var game = play(DAILY).ann("kill 1d", "kill 0d", "kill 2d", "claim 2d", "claim 2d");
    var daily = unlock("ann", "daily");
    assertThat(game.unlocks())
        .containsExactly(daily.in("2027-01-04"), daily.in("2027-01-05"), daily.in("2027-01-06"));
  }

  @Test
  void graceEndsSoLongAfterThePeriod() {
    var game =
        play(DAILY).by("ann", "kill 0d", "claim 3d").by("bob", "kill 0d", "claim 259200001ms");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "daily").in("2027-01-04"));
  }

  @Test
  void graceAfterUntilClaimsButCountsNothingMore() {
    var game = play("season: {event: kill, until: 2027-01-05, when: claim, grace: 1h}");
    game.by("ann", "kill 23h", "claim 25h").by("bob", "kill 24h", "claim 25h");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "season"));
  }

  @Test
  void requiresReadsWhatWasHeldBeforeTheEvent() {
    var game =
        play("first: {event: kill, tiers: [1, 9]}\nsecond: {event: kill, requires: [first]}");
    assertThat(game.ann("kill", "kill").causes()).containsExactly("e1", "e2");
  }

  @Test
  void requiresLooksInTheSameScopeOnlyIfBothHaveIt() {
    var game =
        play(
            """
            first: {event: kill, per: match, repeat: each}
            same: {event: died, per: match, repeat: each, requires: [first]}
            any: {event: died, requires: [first]}
            """);
    game.ann("kill match: a", "died match: b", "died match: a");
    assertThat(game.unlocks())
        .containsExactly(
            unlock("ann", "first").in("a"), unlock("ann", "any"), unlock("ann", "same").in("a"));
  }

  @Test
  void whatWasRelockedIsNotHeld() {
    var game = play("key: {event: bought, relock: died}\ndoor: {event: claim, requires: [key]}");
    game.ann("bought", "died", "claim", "bought", "claim");
    assertThat(game.causes()).containsExactly("e1", "e4", "e5");
  }

  @Test
  void relockForgetsProgressAndTheNextUnlockIsANewOccurrence() {
    var game = play("a: {event: kill, target: 2, relock: died}");
    game.ann("kill", "kill", "died", "kill", "died", "kill", "kill");
    assertThat(game.heard().unlocks())
        .extracting(Unlock::event, Unlock::occurrence)
        .containsExactly(tuple("e2", 1L), tuple("e7", 2L));
    assertThat(game.heard().unlocks()).extracting(Unlock::id).doesNotHaveDuplicates();
  }

  @Test
  void relockEndsACooldown() {
    var game = play("a: {event: kill, repeat: always, cooldown: 1d, relock: died}");
    assertThat(game.ann("kill", "kill", "died", "kill").causes()).containsExactly("e1", "e4");
  }

  @Test
  void relockComesBeforeTheMeasure() {
    var game = play("a: {event: kill, target: 2, relock: {event: kill, where: headshot}}");
    game.ann("kill", "kill", "kill headshot: true", "kill");
    assertThat(game.causes()).containsExactly("e2", "e4");
  }

  @Test
  void claimFromAZoneFurtherWestPaysADayOnce() {
    var game =
        play(
            "a: {event: login, period: day, repeat: always, keep: true, grace: 1d, calendar: {zone: zone}, when: {event: login, where: zone == 'UTC'}}");
    game.ann("login 10h zone: Asia/Tokyo", "login 16h zone: UTC");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "a").in("2027-01-04"));
  }
}
