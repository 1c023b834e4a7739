package dev.laurel.engine.ordered;

import static dev.laurel.engine.Events.time;
import static dev.laurel.engine.ordered.League.notices;
import static dev.laurel.engine.ordered.League.play;
import static dev.laurel.engine.ordered.League.winners;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Game;
import dev.laurel.engine.outcome.Unlock;
import java.util.ArrayList;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RanksTest {
  private static Game scores(String achievement, int... goals) {
    var game = play("top: {event: scored, " + achievement + "}");
    for (int i = 0; i < goals.length; i++) {
      game.by("p" + i, "scored 1s goals: " + goals[i]);
    }
    return game;
  }

  private static Game closed(String achievement, int... goals) {
    return scores(achievement, goals).by("server", "ended 9s");
  }

  @Test
  void tiesShareAPlaceAndSkipTheNext() {
    var game =
        closed("sum: goals, rank: {close: ended, places: 3, points: [5, 3, 1]}", 4, 9, 2, 9, 4);
    assertThat(winners(game)).containsExactly("p0 top #3", "p1 top #1", "p3 top #1", "p4 top #3");
    assertThat(game.heard().unlocks()).extracting(Unlock::points).containsExactly(1L, 5L, 5L, 1L);
    assertThat(winners(closed("sum: goals, rank: {close: ended, places: 2}", 4, 9, 9)))
        .containsExactly("p1 top #1", "p2 top #1");
  }

  @Test
  void withoutATargetHighestNeedsProgressAboveZero() {
    assertThat(winners(closed("sum: goals, rank: {close: ended}", 0, 0, -1))).isEmpty();
    assertThat(
            winners(closed("sum: goals, target: -1, rank: {close: ended, places: 5}", 0, -1, -2)))
        .containsExactly("p0 top #1", "p1 top #2");
  }

  @Test
  void lowestPlacesAtOrBelowItsTarget() {
    assertThat(
            winners(
                closed(
                    "min: goals, target: 5, rank: {close: ended, order: lowest, places: 3}",
                    5,
                    6,
                    0)))
        .containsExactly("p0 top #2", "p2 top #1");
  }

  @Test
  void placesMayReadTheClosingEvent() {
    String keys = "sum: goals, rank: {close: ended, places: 'players > 2 ? 2 : 1'}";
    assertThat(winners(scores(keys, 1, 2).ann("ended 2s players: 2"))).hasSize(1);
    assertThat(winners(scores(keys, 1, 2).ann("ended 2s players: 3"))).hasSize(2);
    assertThat(winners(scores(keys, 1, 2).ann("ended 2s"))).hasSize(1);
  }

  @Test
  void onlyThoseWhoMatchedAStatAreRanked() {
    var game =
        play(
            "top: {event: scored, sum: goals, reset: fouled, rank: {close: ended, order: lowest}}");
    assertThat(winners(game.ann("scored 1s").by("bob", "fouled 2s", "ended 3s")))
        .containsExactly("ann top #1");
  }

  @Test
  void closingGoesLastAtItsInstantAndOnlyOnce() {
    var game = play("top: {event: scored, sum: goals, rank: {close: ended}}");
    game.ann("scored 1s", "ended 2s", "scored 3s goals: 9", "ended 4s")
        .by("zoe", "scored 2s goals: 2");
    assertThat(winners(game)).containsExactly("zoe top #1");
    assertThat(game.causes()).containsExactly("e2");
    assertThat(game.problems()).isEmpty();
  }

  @Test
  void progressIsThatOfTheClosingInstant() {
    var game = play("top: {event: scored, sum: goals, within: 5s, rank: {close: ended}}");
    game.ann("scored 1s goals: 9").by("bob", "scored 6s", "ended 9s");
    assertThat(winners(game)).containsExactly("bob top #1");
  }

  @Test
  void periodClosesAtItsEndWithNoEvent() {
    var game = play("top: {event: scored, period: day, rank: {places: 1}}");
    game.ann("scored 1h").by("bob", "scored 1d");
    assertThat(winners(game))
        .containsExactly("ann top in 2027-01-04 #1", "bob top in 2027-01-05 #1");
    assertThat(game.heard().unlocks())
        .extracting(Unlock::time)
        .containsExactly(time("1d"), time("2d"));
    assertThat(game.causes()).containsOnlyNulls();
  }

  @Test
  void openingTakesThePoolsSlotAndOnlyWhatWasOpenedPays() {
    var game =
        play(
            """
            a: &award {event: scored, per: match, pool: prizes, rank: {open: {event: claimed, where: prize == 'a'}, close: ended}}
            b: {<<: *award, rank: {open: {event: claimed, where: prize == 'b'}, close: ended}}
            c: {<<: *award, rank: {open: {event: claimed, where: prize == 'c'}, close: ended}}
            """);
    game.ann("scored 1s match: m", "scored 1s match: n", "ended 8s match: m", "ended 8s match: n");
    game.by(
        "bob",
        "claimed 2s match: m, prize: c",
        "claimed 3s match: m, prize: c",
        "claimed 4s match: m, prize: a",
        "claimed 5s match: m, prize: b",
        "claimed 9s match: n, prize: a");
    assertThat(winners(game)).containsExactly("ann a in m #1", "ann c in m #1");
    assertThat(notices(game.heard()))
        .containsExactly(
            "bob c opened costs 8",
            "bob c refused taken",
            "bob a opened costs 14",
            "bob b refused pool_empty",
            "bob a refused taken");
  }

  @Test
  void openAndCloseIgnoreFromUntilAndRequires() {
    var game =
        play(
            """
            licence: {event: fouled}
            top: {event: scored, from: 2027-01-05, until: 2027-01-06, requires: licence, rank: {open: claimed, close: ended, places: 5}}
            """);
    game.by("server", "claimed 1h", "ended 3d")
        .ann("fouled 1h", "scored 1d")
        .by("bob", "scored 1d")
        .by("cy", "fouled 1h", "scored 2d");
    assertThat(winners(game)).containsExactly("ann licence", "cy licence", "ann top #1");
  }

  @Test
  void ownersPlaceGoesToItsLastContributorOrIsShared() {
    var game =
        play(
            """
            last: {event: scored, owner: team, rank: {close: ended}}
            all: {event: scored, owner: team, share: true, rank: {close: ended}}
            """);
    game.by("bob", "scored 2s team: red")
        .ann("scored 1s team: red")
        .by("cy", "scored 3s team: blue", "ended 4s");
    assertThat(winners(game))
        .containsExactly("bob last for red #1", "ann all for red #1", "bob all for red #1");
  }

  @Test
  void doublesTieAtNinePlaces() {
    var game =
        closed("sum: double(goals) / 10.0, rank: {close: ended}", 1, 3)
            .by("p0", "scored 2s goals: 2");
    assertThat(winners(game)).containsExactly("p0 top #1", "p1 top #1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"highest", "lowest"})
  void placeIsOneMoreThanTheNumberWhoDidBetter(String order) {
    int[] goals = new Random(1).ints(900, 1, 500).toArray();
    int sign = order.equals("highest") ? 1 : -1;
    var expected = new ArrayList<String>();
    for (int i = 0; i < goals.length; i++) {
      int own = goals[i];
      long better = IntStream.of(goals).filter(other -> sign * other > sign * own).count();
      if (better < 600) {
        expected.add("p" + i + " top #" + (better + 1));
      }
    }
    var game = closed("sum: goals, rank: {close: ended, places: 600, order: " + order + "}", goals);
    assertThat(new TreeSet<>(winners(game))).isEqualTo(new TreeSet<>(expected));
    assertThat(game.unlocks()).hasSameSizeAs(expected);
  }
}
