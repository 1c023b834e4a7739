package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Credit;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Progress and trophies that come from an older system. */
class CreditTest {
  private static Amendment credit(String player, String owner, String amount, String... scope) {
    return Amendment.credit(
        player, owner, "goal", List.of(scope), new Credit("", amount, List.of()));
  }

  private static Number progress(SimulatedGame game) {
    return game.settle().progress("ann").get(0).progress();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", sum: amount", ", ordered: true", ", first: 1"})
  void creditOf437LeavesSixtyThreeToPlayThroughARebuild(String keys) {
    var game = new SimulatedGame("goal: {event: fed, target: 500" + keys + "}");
    game.amend(credit("ann", "", "437")).feed("ann", 62);
    assertThat(game.settle().rebuild().paid()).isEmpty();

    assertThat(game.feed("ann", 1).paid())
        .singleElement()
        .asString()
        .startsWith("ann goal 1/1 live");
  }

  @Test
  void creditPaysTheTiersThatItReachesOnceAndCountsUnderALaterRule() {
    var game = new SimulatedGame("goal: {event: fed, tiers: [10, 100, 1000]}").feed("ann", 3);
    game.amend(credit("ann", "", "437")).settle();
    game.deploy("goal: {event: fed, tiers: [10, 100, 440]}");

    assertThat(game.paid())
        .containsExactly("ann goal 1/1 grant", "ann goal 2/1 grant", "ann goal 3/1 backfill");
  }

  @Test
  void creditThatMeetsAPausedAchievementCountsOnce() {
    var game = new SimulatedGame("goal: {event: fed, target: 500}").feed("ann", 3);
    game.deploy("goal: {event: fed, target: 600}").amend(credit("ann", "", "437"));
    assertThat(progress(game)).isEqualTo(440L);
  }

  @Test
  void creditRaisesAMaxAndNeverLowersIt() {
    var game = new SimulatedGame("goal: {event: fed, max: amount, target: 500}").feed("ann", 1);
    game.amend(credit("ann", "", "40")).amend(credit("ann", "", "7"));
    assertThat(progress(game)).isEqualTo(40L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true"})
  void creditedValuesJoinASetAsAnEventsWould(String keys) {
    var game =
        new SimulatedGame(
            "goal: {stats: {sizes: {event: fed, distinct: amount, target: 3}, meals: {event: fed}}"
                + keys
                + "}");
    game.amend(
        Amendment.credit("ann", "", "goal", List.of(), new Credit("sizes", "", List.of("1", "2"))));
    assertThat(game.settle().feed("ann", 1).paid()).isEmpty();

    game.feed("ann", game.now, Map.of("amount", 3L));
    assertThat(game.paid()).containsExactly("ann goal 1/1 live");
  }

  @Test
  void creditThatItsStatCanNoLongerTakeIsPassedOver() {
    var game = new SimulatedGame("goal: {event: fed, target: 500}").feed("ann", 3);
    game.amend(credit("ann", "", "437"))
        .settle()
        .deploy("goal: {event: fed, within: 1d, target: 500}");
    assertThat(progress(game)).isEqualTo(3L);
    assertThat(game.rejects).isEmpty();
  }

  @Test
  void eraseVoidsACredit() {
    var game = new SimulatedGame("goal: {event: fed, target: 500}");
    game.amend(credit("ann", "", "437")).amend(Amendment.erase("ann")).feed("ann", 1).settle();
    assertThat(progress(game.rebuild())).isEqualTo(1L);
  }

  @Test
  void ownersCreditPaysThoseWhoTookPart() {
    var game = new SimulatedGame("goal: {event: fed, owner: item, share: true, target: 10}");
    game.feedItem("red", "ann", "bob").amend(credit("", "red", "8")).settle().rebuild();
    assertThat(game.paid()).containsExactlyInAnyOrder("ann goal 1/1 grant", "bob goal 1/1 grant");
  }

  @Test
  void creditEntersItsPlayerInARankThatIsStillOpen() {
    var game =
        new SimulatedGame("goal: {event: fed, period: day, rank: {places: 1}}").feed("bob", 3);
    game.amend(credit("ann", "", "4", "2023-11-14"), credit("cy", "", "9", "2023-11-13"));
    game.settle().now += 86_400_000;
    assertThat(game.paid()).containsExactly("ann goal 1/1 live #1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true", ", owner: item, share: true"})
  void grantIsDatedAsItSaysAndSoMissesALaterSeasonsPass(String keys) {
    var game =
        new SimulatedGame(
            "goal: {event: fed, tiers: [5, 9]" + keys + "}",
            "pass: {event: unlock, from: 2023-01-01}");
    Instant then = Instant.parse("2021-03-04T05:06:07Z");
    game.amend(Amendment.grant("ann", "", "goal", 2, List.of()).dated(then.toEpochMilli()));

    assertThat(game.settle().rebuild().paid())
        .containsExactly("ann goal 1/1 grant", "ann goal 2/1 grant");
    assertThat(game.unlocks).allMatch(unlock -> unlock.getTime().equals(then));
  }

  @Test
  void explainTellsOfACredit(@TempDir Path scratch) {
    var game = new SimulatedGame("goal: {event: fed, target: 500}").feed("ann", 1);
    game.amend(credit("ann", "", "437")).settle();
    assertThat(String.join("\n", game.explain("ann", "goal", scratch)))
        .contains("credited: 438")
        .doesNotContain("not this story's");
  }
}
