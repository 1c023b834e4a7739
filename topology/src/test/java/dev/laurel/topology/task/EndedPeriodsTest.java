package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.EndedPeriods;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Progress;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a backfill pays for periods that are over. */
class EndedPeriodsTest {
  private static final long DAY = 86_400_000;
  private static final String DAILY =
      "daily: {event: fed, period: day, repeat: each, target: %d%s}";

  /** Ann feeds twice on each of two days that end, and twice today. */
  private static SimulatedGame afterThreeDays(String... achievements) {
    var game = new SimulatedGame(achievements).feed("ann", 2).settle();
    game.now += DAY;
    game.feed("ann", 2).settle().now += DAY;
    return game.feed("ann", 2).settle();
  }

  private static List<String> days(SimulatedGame game) {
    return game.settle().unlocks.stream()
        .map(one -> one.getPlayer() + " " + one.getScope().get(0).substring(8))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true", ", first: 1", ", owner: \"'zoo'\""})
  void easierDailyPaysForTodayOnlyAndARebuildKeepsThat(String keys) {
    var game = afterThreeDays(DAILY.formatted(5, keys)).deploy(DAILY.formatted(2, keys));
    assertThat(days(game)).containsExactly("ann 16");
    assertThat(days(game.rebuild())).containsExactly("ann 16");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true", ", first: 1"})
  void deployThatAsksForEndedPeriodsPaysWhatAnEarlierOneLeft(String keys) {
    var game = afterThreeDays(DAILY.formatted(5, keys)).deploy(DAILY.formatted(2, keys)).settle();
    game.deploy(Zoo.with(DAILY.formatted(1, keys)), EndedPeriods.PAID).rebuild();
    assertThat(days(game)).containsExactly("ann 16", "ann 14", "ann 15");
  }

  @Test
  void rebuildOfADeployByVersionOnePaysEndedPeriods() {
    var game = afterThreeDays(DAILY.formatted(5, ""));
    game.order(stored -> Zoo.deploy(stored, Zoo.with(DAILY.formatted(2, ""))));
    assertThat(days(game.rebuild())).containsExactly("ann 14", "ann 15", "ann 16");
  }

  @Test
  void lateEventPaysForAnEndedPeriodThoughARebuildOvertakesTheBackfill() {
    var game = afterThreeDays(DAILY.formatted(5, "")).deploy(DAILY.formatted(3, ""));
    game.feed("ann", ++game.now - 2 * DAY, Map.of());
    assertThat(days(game.rebuild())).containsExactly("ann 14");
  }

  @Test
  void periodWithinItsGraceHasNotEnded() {
    String keys = ", when: {event: fed}, grace: 1d";
    var game = afterThreeDays(DAILY.formatted(5, keys)).deploy(DAILY.formatted(2, keys));
    assertThat(days(game)).containsExactly("ann 15", "ann 16");
  }

  @Test
  void careerAchievementStillCountsEndedPeriods() {
    var game =
        new SimulatedGame("big-day: {event: fed, period: day, repeat: once, target: 5}")
            .feed("ann", 2);
    game.settle().now += DAY;
    assertThat(days(game.deploy("big-day: {event: fed, period: day, repeat: once, target: 2}")))
        .containsExactly("ann 14");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true"})
  void easierRepeatingDailyPaysOnlyWhatTodayLacks(String keys) {
    String rule = "daily: {event: fed, period: day, repeat: always, target: %d" + keys + "}";
    var game = afterThreeDays(rule.formatted(2)).deploy(rule.formatted(1));
    assertThat(days(game)).containsExactly("ann 14", "ann 15", "ann 16", "ann 16");

    game.feed("ann", game.now - DAY, Map.of());
    assertThat(days(game)).hasSize(5).endsWith("ann 15");
    assertThat(days(game.rebuild())).hasSize(5);
  }

  @Test
  void whatAMergedGuestWasPaidTodayIsNotPaidAgainByAnEasierRule() {
    String rule = "daily: {event: fed, period: day, repeat: always, target: %d}";
    var game = afterThreeDays(rule.formatted(2)).feed("guest", 2).settle();
    game.order(
        stored -> Command.Merge.after(stored, List.of("guest"), List.of("ann"), Author.UNKNOWN));
    assertThat(days(game)).hasSize(4);

    // Four meals today, of which two payments stand.
    assertThat(days(game.deploy(rule.formatted(1)))).hasSize(6);
  }

  @Test
  void newRankPaysNoEndedDayButGoesOnToPayToday() {
    var game = afterThreeDays(DAILY.formatted(5, ""));
    game.deploy("best: {event: fed, period: day, rank: {places: 1}}").settle().now += DAY;
    assertThat(days(game.rebuild())).containsExactly("ann 16");

    game.deploy(Zoo.with("best: {event: fed, period: day, rank: {places: 2}}"), EndedPeriods.PAID);
    assertThat(days(game)).containsExactly("ann 16", "ann 14", "ann 15");
  }

  @Test
  void correctionPaysNoPeriodThatWasLeftUnpaidButRepaysOneThatItTookBack() {
    var game = new SimulatedGame(DAILY.formatted(3, "")).feed("ann", 3).settle();
    game.now += DAY;
    game.feed("ann", 2).settle().now += DAY;
    game.deploy(DAILY.formatted(2, "")).settle();
    game.order(stored -> stored.nextBan(List.of("ann"), true, Author.UNKNOWN));
    game.settle().order(stored -> stored.nextUnban(List.of("ann"), Author.UNKNOWN));

    assertThat(days(game)).containsExactly("ann 14", "ann 14");
    assertThat(days(game.rebuild())).hasSize(2);
  }

  @Test
  void lateEventDoesNotWinARaceThatWasWonUnpaid() {
    var game =
        afterThreeDays(DAILY.formatted(5, ", first: 1")).deploy(DAILY.formatted(1, ", first: 1"));
    game.settle().feed("bob", game.now - DAY, Map.of());
    assertThat(days(game)).containsExactly("ann 16");
  }

  @Test
  void unpaidPeriodShowsAsOverCountsForNoRarityAndCanBeGranted() {
    var game = new SimulatedGame(DAILY.formatted(5, "")).feed("ann", 2).settle();
    game.now += DAY;
    Progress shown = game.deploy(DAILY.formatted(2, "")).settle().progress("ann").get(0);
    assertThat(shown)
        .extracting(Progress::status, Progress::progress, Progress::tiers)
        .containsExactly(Progress.Status.OVER, 2L, 0);
    assertThat(game.holders("daily", 1)).isZero();

    game.amend(Amendment.grant("ann", "", "daily", 1, shown.scope())).settle().rebuild();
    assertThat(game.paid()).containsExactly("ann daily 1/1 grant");
    assertThat(game.progress("ann").get(0).status()).isEqualTo(Progress.Status.UNLOCKED);
  }
}
