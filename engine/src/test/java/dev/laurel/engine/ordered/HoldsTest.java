package dev.laurel.engine.ordered;

import static dev.laurel.engine.Events.time;
import static dev.laurel.engine.ordered.League.catalog;
import static dev.laurel.engine.ordered.League.notices;
import static dev.laurel.engine.ordered.League.play;
import static dev.laurel.engine.ordered.League.winners;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Events;
import dev.laurel.engine.Game;
import dev.laurel.engine.Heard;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoldsTest {
  private static final String LEAD = "event: scored, sum: goals, hold: 60s";

  private static List<Long> times(Game game) {
    return game.finish().heard().unlocks().stream().map(Unlock::time).toList();
  }

  @Test
  void holdUnlocksWithNoFurtherEventAndStayingThereDoesNotRestartIt() {
    var game = play("a: {" + LEAD + "}").ann("scored 1s", "scored 30s");
    assertThat(times(game)).containsExactly(time("61s"));
    assertThat(game.causes()).containsOnlyNulls();
  }

  @Test
  void fallingBelowTheTargetRestartsIt() {
    var game = play("a: {" + LEAD + "}").ann("scored 0s", "scored 59s goals: -1", "scored 70s");
    assertThat(times(game)).containsExactly(time("130s"));
  }

  @Test
  void holdThatEndsAtAnEventsInstantGoesFirst() {
    assertThat(times(play("a: {" + LEAD + "}").ann("scored 0s", "scored 60s goals: -1")))
        .containsExactly(time("60s"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"period: day, repeat: each", "until: 2027-01-05", "per: match, expire: 50s"})
  void holdIsLostIfItsScopeEndsFirst(String keys) {
    var game = play("a: {" + LEAD + ", " + keys + "}");
    game.ann("scored 86390s match: m").by("bob", "scored 0s match: m", "scored 40s match: m");
    assertThat(game.finish().unlocks()).extracting(Game.Won::player).containsExactly("bob");
  }

  @Test
  void relockEndsTheHoldsOfEveryScope() {
    var game = play("a: {" + LEAD + ", per: match, relock: fouled}");
    assertThat(winners(game.ann("scored 0s match: m", "fouled 9s match: n"))).isEmpty();
  }

  @Test
  void onceIsPaidOnceThoughTwoScopesAreHeld() {
    var game =
        play("a: {" + LEAD + ", per: match}").ann("scored 0s match: m", "scored 1s match: n");
    assertThat(winners(game)).containsExactly("ann a in m");
  }

  @Test
  void alwaysStartsEmptyAfterEachHold() {
    var game = play("a: {" + LEAD + ", repeat: always}").ann("scored 0s goals: 5", "scored 100s");
    assertThat(times(game)).containsExactly(time("60s"), time("160s"));
  }

  @Test
  void quietCanBeHeld() {
    var game =
        play(
            "a: {per: match, repeat: each, stats: {begun: {event: claimed}, fouls: {event: fouled, for: victim}}, progress: begun > 0 && fouls == 0, hold: 1h}");
    game.ann("claimed 0s match: m", "claimed 0s match: n")
        .by("bob", "fouled 59m match: m, victim: ann");
    assertThat(winners(game)).containsExactly("ann a in n");
  }

  @Test
  void firstTeamToHoldWinsThroughItsLastContributorOrForAll() {
    var game =
        play("last: &race {" + LEAD + ", owner: team, first: 1}\nall: {<<: *race, share: true}");
    game.ann("scored 0s team: red", "scored 30s team: red, goals: -1", "scored 31s team: red");
    game.by("cy", "scored 9s team: blue").by("bob", "scored 20s team: blue");
    assertThat(winners(game))
        .containsExactlyInAnyOrder(
            "bob last for blue #1", "bob all for blue #1", "cy all for blue #1");
    assertThat(notices(game.heard()))
        .containsExactlyInAnyOrder("ann last refused taken", "ann all refused taken");
  }

  @Test
  void timeRunsToThePresentAndNoFurther() {
    var heard = new Heard();
    var file = new Playthrough(catalog("a: {" + LEAD + "}"), heard, time("60s"));
    file.accept(Events.event("1", "ann", "scored", time("0s"), ""));
    file.accept(Events.event("2", "bob", "scored", time("1s"), ""));
    file.finish();
    assertThat(winners(heard)).containsExactly("ann a");
  }

  @Test
  void timeRunsAtLeastToAFilesLastRow() {
    var heard = new Heard();
    var file = new Playthrough(catalog("a: {" + LEAD + "}"), heard, time("10s"));
    file.accept(Events.event("1", "ann", "scored", time("0s"), ""));
    file.accept(Events.event("2", "bob", "scored", time("90s"), ""));
    file.finish();
    assertThat(winners(heard)).containsExactly("ann a");
  }
}
