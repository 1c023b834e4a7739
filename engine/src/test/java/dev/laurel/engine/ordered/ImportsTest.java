package dev.laurel.engine.ordered;

import static dev.laurel.engine.Events.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Dispatch;
import org.junit.jupiter.api.Test;

class ImportsTest {
  private static final String RACE = "race: {event: scored, first: 3}";

  @Test
  void importIsFoldedAtOneInstantInItsOwnOrder() {
    var cluster = Cluster.of(RACE).rows(1, "10d", "ann scored 2d", "bob scored 1d");
    cluster.live("cy scored 11d").endImport(1, "12d").live("dee scored 13d").at("14d");
    assertThat(cluster.winners()).containsExactly("cy race #1", "bob race #2", "ann race #3");
    assertThat(cluster.heard.unlocks()).extracting(Unlock::time).endsWith(time("1d"), time("2d"));
  }

  @Test
  void importsInstantIsTheLatestReceiptOfItsEnds() {
    var cluster = Cluster.of(RACE).rows(1, "1d", "ann scored 1h");
    cluster.sources.get(0).dispatch.endImport(0, new Dispatch.Arrival(time("2d"), 1));
    cluster.sources.get(1).dispatch.endImport(0, new Dispatch.Arrival(time("4d"), 1));
    assertThat(cluster.live("bob scored 3d").at("4d").winners()).containsExactly("bob race #1");
    cluster.sources.get(2).dispatch.endImport(0, new Dispatch.Arrival(time("5d"), 1));
    assertThat(cluster.live("cy scored 5d").at("6d").winners())
        .endsWith("cy race #2", "ann race #3");
  }

  @Test
  void unfinishedImportHoldsUpNeitherLiveRacesNorOtherImports() {
    var cluster = Cluster.of(RACE).rows(1, "1d", "ann scored 1h").rows(2, "1d", "bob scored 2h");
    cluster.endImport(2, "2d").live("cy scored 3d").at("4d");
    assertThat(cluster.winners()).containsExactly("bob race #1", "cy race #2");
    assertThat(cluster.waitsFor()).isEqualTo(Long.MAX_VALUE);
    assertThat(cluster.endImport(1, "5d").at("6d").winners()).endsWith("ann race #3");
  }

  @Test
  void placeAlreadyWonStaysSoAndTheRowThatWouldHaveWonIsReported() {
    var cluster = Cluster.of("race: {event: scored, first: 1}").live("ann scored 2d");
    cluster.rows(1, "4d", "bob scored 1d", "cy scored 3d").endImport(1, "4d").at("5d");
    assertThat(cluster.winners()).containsExactly("ann race #1");
    assertThat(cluster.problems()).containsExactly(Reason.TOO_LATE);
  }

  @Test
  void closedRankStaysSoWhileOthersCloseAmongTheRows() {
    var cluster = Cluster.of("top: {event: scored, sum: goals, period: day, rank: {places: 1}}");
    cluster.live("ann scored 25h").live("ann scored 49h").at("50h");
    cluster.rows(1, "50h", "bob scored 48h goals: 5", "bob scored 26h goals: 5", "bob scored 1h");
    assertThat(cluster.endImport(1, "50h").at("51h").winners())
        .containsExactly("ann top in 2027-01-05 #1", "bob top in 2027-01-04 #1");
    assertThat(cluster.problems()).containsExactly(Reason.TOO_LATE);
    assertThat(cluster.at("4d").winners()).endsWith("bob top in 2027-01-06 #1");
  }

  @Test
  void liveEventThatLosesARaceIsNotReportedAsTooLate() {
    var cluster = Cluster.of("race: {event: scored, first: 1}").rows(1, "1s", "ann scored 30m");
    cluster.endImport(1, "1s").live("bob scored 9s").at("1h");
    assertThat(cluster.winners()).containsExactly("ann race #1");
    assertThat(cluster.problems()).containsExactly(Reason.CLOCK_AHEAD);
  }

  @Test
  void holdsEndAmongTheRowsEvenThoseAheadOfTheInstant() {
    var cluster = Cluster.of("a: {event: scored, sum: goals, hold: 60s}");
    cluster.rows(
        1,
        "1h",
        "ann scored 61s goals: -1",
        "ann scored 0s",
        "bob scored 59s goals: -1",
        "bob scored 0s",
        "cy scored 70m goals: -1",
        "cy scored 65m");
    assertThat(cluster.endImport(1, "1h").at("2h").winners())
        .containsExactlyInAnyOrder("ann a", "cy a");
  }
}
