package dev.laurel.engine.measure;

import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Game;
import org.junit.jupiter.api.Test;

/** Day 0 is a Monday. */
class StreaksTest {
  @Test
  void lateEventFillsTheGapInAStreak() {
    var game = play("daily: {event: login, streak: day, target: 3}");
    game.send("ann", "login", "2027-01-01").send("ann", "login", "2027-01-03");
    assertThat(game.unlocks()).isEmpty();

    game.send("ann", "login", "2027-01-02");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "daily"));
  }

  @Test
  void runOfYesterdayStillCountsToday() {
    var game = play("daily: {event: login, streak: day, target: 2, when: claim}");
    game.by("ann", "login 0d", "login 1d", "claim 2d")
        .by("bob", "login 0d", "login 1d", "claim 3d");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "daily"));
  }

  @Test
  void weeksAndMonthsRunOverTheNewYear() {
    var game =
        play(
            """
            weekly: {event: login, streak: week, target: 2}
            monthly: {event: login, streak: month, target: 2}
            """);
    game.ann("login 2026-12-28", "login 2027-01-03", "login 2027-01-04");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "monthly"), unlock("ann", "weekly"));
    assertThat(game.causes()).containsExactly("e2", "e3");
  }

  @Test
  void missedRestDayNeitherBreaksNorLengthensTheRun() {
    var game = play("work: {event: login, streak: day, rest: [saturday, sunday], target: 9}");
    assertThat(game.ann("login 4d", "login 7d").progress()).isEqualTo(2L);
    assertThat(game.ann("login 5d").progress()).isEqualTo(3L);
  }

  private static Game withPasses(int most, String more) {
    return play(
        "daily: {event: login, streak: day, freeze: {event: bought, max: %d}, %s}"
            .formatted(most, more));
  }

  @Test
  void passExcusesOneMissedDay() {
    var game = withPasses(1, "target: 9").ann("login 0d", "bought", "login 2d");
    assertThat(game.progress()).isEqualTo(2L);
    assertThat(game.ann("login 4d").progress()).isEqualTo(1L);
  }

  @Test
  void passMustBeBankedInOrBeforeTheMissedDay() {
    assertThat(withPasses(1, "target: 9").ann("login 0d", "bought 1d", "login 2d").progress())
        .isEqualTo(2L);
    assertThat(withPasses(1, "target: 9").ann("login 0d", "bought 2d", "login 2d").progress())
        .isEqualTo(1L);
  }

  @Test
  void bankHoldsNoMoreThanItsMax() {
    var game = withPasses(2, "target: 9").ann("login 0d", "bought", "bought", "bought", "login 4d");
    assertThat(game.progress()).isEqualTo(1L);
  }

  @Test
  void passesAreSpentEvenIfTheRunThenBreaks() {
    var game = withPasses(2, "target: 9").ann("login 0d", "bought", "login 5d", "login 7d");
    assertThat(game.progress()).isEqualTo(1L);
  }

  @Test
  void passIsNotSpentWithoutALiveRun() {
    var game = withPasses(1, "target: 9").ann("bought 0d", "login 5d", "login 7d");
    assertThat(game.progress()).isEqualTo(2L);
  }

  @Test
  void resetAndAlwaysEmptyTheBank() {
    var reset = withPasses(1, "reset: died, target: 2");
    assertThat(reset.ann("bought 0d", "died", "login 0d", "login 2d").unlocks()).isEmpty();

    var always = withPasses(1, "repeat: always, target: 2");
    always.ann("bought 0d", "login 0d", "login 1d", "login 2d", "login 4d");
    assertThat(always.causes()).containsExactly("e3");
  }

  @Test
  void repeatingStreakNeverUsesAPeriodTwice() {
    var game = play("pair: {event: login, streak: day, target: 2, repeat: always}");
    game.ann("login 0d", "login 1d", "login 1d", "login 0d", "login 2d", "login 3d");
    assertThat(game.causes()).containsExactly("e2", "e6");
  }
}
