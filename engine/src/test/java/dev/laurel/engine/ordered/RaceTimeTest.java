package dev.laurel.engine.ordered;

import static dev.laurel.engine.Events.time;
import static dev.laurel.engine.ordered.League.catalog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Events;
import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.FileEnd;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RaceTimeTest {
  private final Cluster race = Cluster.of("race: {event: scored, first: 1}");

  @Test
  void nothingIsSettledUntilEveryPartitionHasPassedItByMoreThanSettle() {
    race.live("ann scored 1s");
    assertThat(race.at("3s").winners()).isEmpty();
    assertThat(race.waitsFor()).isEqualTo(time("3001ms"));
    assertThat(race.at("3001ms").winners()).containsExactly("ann race #1");
    assertThat(race.waitsFor()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void laggingPartitionHoldsTheOthersBackAndStillWins() {
    var others = new ArrayList<>(race.sources);
    others.remove(race.home("bob"));
    assertThat(others).contains(race.home("ann"));
    assertThat(race.at("0s").live("ann scored 5s").at("60s", others).winners()).isEmpty();
    assertThat(race.live("bob scored 4s").at("60s").winners()).containsExactly("bob race #1");
  }

  @Test
  void eventThatTookLongerOnTheWayWinsWithinSettle() {
    race.live("ann scored 10s").live("bob scored 9s", "11s");
    assertThat(race.at("20s").winners()).containsExactly("bob race #1");
  }

  @Test
  void slowClockGainsNoMoreThanSettle() {
    race.live("bob scored 10s").live("ann scored 2026-01-04", "12001ms");
    assertThat(race.at("20s").winners()).containsExactly("bob race #1");
  }

  @Test
  void fastClockCountsFromItsReceiptWhichAlsoDatesTheUnlock() {
    race.live("bob scored 59m", "1s").live("ann scored 2s");
    assertThat(race.at("5s").winners()).containsExactly("bob race #1");
    assertThat(race.heard.unlocks()).extracting(Unlock::time).containsExactly(time("1s"));
  }

  @Test
  void settleIsTheCatalogs() {
    var patient = new Cluster(catalog("race: {event: scored, first: 1}", "settle: 30s"), 2, 2);
    assertThat(patient.live("ann scored 10s").at("35s").winners()).isEmpty();
    assertThat(patient.live("bob scored 9s", "36s").at("41s").winners())
        .containsExactly("bob race #1");
  }

  @Test
  void holdRunsByRaceTimeSoASlowClockCannotShortenIt() {
    var cluster = Cluster.of("a: {event: scored, hold: 60s}").live("ann scored 2026-01-04", "10s");
    assertThat(cluster.at("69s").winners()).isEmpty();
    assertThat(cluster.at("71s").winners()).containsExactly("ann a");
  }

  @Test
  void daysRankWaitsForStragglersAndIsNotReopenedByALateEvent() {
    var cluster = Cluster.of("top: {event: scored, sum: goals, period: day, rank: {places: 1}}");
    cluster.live("ann scored 1h").at("86401s").live("bob scored 86399s goals: 2", "86401s");
    cluster.live("cy scored 86399s goals: 3", "86402s").live("dee scored 2027-01-01", "86402s");
    assertThat(cluster.at("3d").winners()).containsExactly("bob top in 2027-01-04 #1");
    assertThat(cluster.problems()).containsExactly(Reason.TOO_LATE, Reason.TOO_LATE);
  }

  @Test
  void liveEventIsReportedIfItIsDatedNoLaterThanTheClosingThatItMissed() {
    var cluster = Cluster.of("top: {event: scored, per: match, rank: {close: ended}}");
    cluster.live("ann scored 1s match: m").live("server ended 10s match: m").at("20s");
    assertThat(cluster.live("bob scored 11s match: m", "21s").at("30s").problems()).isEmpty();

    cluster.live("cy scored 10s match: m", "31s").at("40s");
    assertThat(cluster.problems()).containsExactly(Reason.TOO_LATE);
    assertThat(cluster.heard.problems().get(0).detail()).contains("`top` had closed", "`settle`");
    assertThat(cluster.winners()).containsExactly("ann top in m #1");
  }

  @Test
  void fastClockOfOneMemberDoesNotEmptyTheTeamsWindow() {
    var cluster = Cluster.of("a: {event: scored, owner: team, within: 10s, target: 3}");
    cluster.live("ann scored 1s team: red").live("bob scored 50m team: red", "2s");
    assertThat(cluster.live("cy scored 3s team: red").at("9s").heard.unlocks())
        .extracting(Unlock::time)
        .containsExactly(time("3s"));
  }

  @Test
  void importedRowsAheadOfTheirReceiptKeepTheirOrderButNotTheirDate() {
    race.rows(1, "1s", "ann scored 30m", "bob scored 20m").endImport(1, "5s").at("1h");
    assertThat(race.winners()).containsExactly("bob race #1");
    assertThat(race.heard.unlocks()).extracting(Unlock::time).containsExactly(time("1s"));
  }

  @Test
  void lateEventDoesNotBackdateATeamsCount() {
    var cluster = Cluster.of("a: {event: scored, owner: team, target: 100}");
    for (int second = 1; second < 100; second++) {
      cluster.live("ann scored " + second + "s team: red");
    }
    cluster.live("bob scored 0s team: red", "200s").at("210s");
    assertThat(cluster.heard.unlocks()).extracting(Unlock::time).containsExactly(time("99s"));
  }

  @Test
  void lateClosingDoesNotDateAPlaceBeforeItsScore() {
    var cluster = Cluster.of("top: {event: scored, per: match, rank: {close: ended}}");
    cluster.live("ann scored 9s match: m").live("server ended 1s match: m", "20s").at("30s");
    assertThat(cluster.heard.unlocks()).extracting(Unlock::time).containsExactly(time("9s"));
  }

  @Test
  void resultThatComesTwiceIsPublishedOnce() {
    race.live("ann scored 1s").live("bob scored 2s").at("9s");
    race.partitions.forEach(Cluster.Partition::crash);
    race.drain();
    assertThat(race.results).hasSize(2);
    race.publish(time("10s"));
    assertThat(race.heard.outcomes()).extracting(Outcome::player).containsExactly("ann", "bob");
  }

  @Test
  void exportWithReceiptsAheadOfThisClockIsFoldedWhole() {
    var dispatch = new Dispatch(race.catalog, 0, 1);
    var players = new PlayerStage(race.catalog, new WatchedStore(), race.heard, dispatch);
    players.accept(Events.event("1", "ann", "scored", time("9s"), ""), time("9s"));
    new FileEnd(
            race.catalog,
            new WatchedStore(),
            1,
            (result, importId) -> players.accept(result, new Arrival(time("1s"), importId)))
        .run(List.of(dispatch), time("1s"), Long.MAX_VALUE);
    assertThat(race.winners()).containsExactly("ann race #1");
  }
}
