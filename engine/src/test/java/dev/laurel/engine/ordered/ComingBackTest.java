package dev.laurel.engine.ordered;

import static dev.laurel.engine.ordered.League.play;
import static dev.laurel.engine.ordered.League.winners;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Game;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordered unlocks as {@code unlock} events. */
class ComingBackTest {
  @Test
  void orderedUnlockComesBackAfterAFilesLastEventWithItsPlaceAndOwner() {
    var game =
        play(
            """
            race: {event: scored, owner: team, first: 2}
            runner-up: {event: unlock, where: place == 2 && owner == 'blue'}
            late: {event: fouled}
            """);
    game.ann("scored 1s team: red").by("bob", "scored 2s team: blue", "fouled 3s");
    assertThat(winners(game))
        .containsExactly(
            "bob late", "ann race for red #1", "bob race for blue #2", "bob runner-up");
    assertThat(game.causes()).endsWith("e2", "e2");
  }

  @Test
  void ownersCollectTheirOwnUnlocks() {
    var game =
        play(
            """
            a: {event: scored, owner: team}
            b: {event: fouled, owner: team}
            both: {event: unlock, owner: owner, distinct: achievement, of: [a, b]}
            """);
    game.ann("scored 1s team: red")
        .by("bob", "fouled 2s team: red")
        .by("cy", "fouled 3s team: blue");
    assertThat(winners(game)).hasSize(4).endsWith("bob both for red");
  }

  @Test
  void firstRankAndHoldSeeOnlyUnlocksThatAreNotOrdered() {
    var game =
        play(
            """
            raced: {event: scored, ordered: true}
            plain: {event: fouled}
            first: {event: unlock, first: 1}
            rank: {event: unlock, period: day, rank: {places: 5}}
            hold: {event: unlock, hold: 1s}
            """);
    assertThat(winners(game.ann("scored 1s").by("bob", "fouled 2s")))
        .containsExactlyInAnyOrder(
            "ann raced", "bob plain", "bob first #1", "bob rank in 2027-01-04 #1", "bob hold");
  }

  @Test
  void unlockComesBackInTheZoneOfItsCause() {
    var game =
        play(
            """
            goal: {event: scored, owner: team, share: true}
            daily: {event: unlock, period: day, repeat: each, calendar: {zone: zone}}
            """);
    game.ann("scored 20h team: red, zone: Asia/Tokyo");
    assertThat(winners(game)).containsExactly("ann goal for red", "ann daily in 2027-01-05");
  }

  @Test
  void noneCountsAnUnlockThatItCausedThroughTheOrderedStage() {
    var game =
        play(
            """
            start: {event: scored}
            count: {event: unlock, tiers: [1, 2]}
            relay: {event: unlock, where: achievement == 'count', ordered: true}
            """);
    assertThat(winners(game.ann("scored 1s")))
        .containsExactly("ann start", "ann count", "ann relay");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hold: 1d", "period: day, rank: {places: 1}"})
  void noneCountsAnUnlockThatItCausedThroughTheEndOfAHoldOrPeriod(String keys) {
    var game =
        play(
            """
            start: {event: scored}
            count: {event: unlock, tiers: [1, 2]}
            relay: {event: unlock, where: achievement == 'count', %s}
            """
                .formatted(keys));
    assertThat(game.ann("scored 1s").finish().unlocks())
        .extracting(Game.Won::achievement)
        .containsExactly("start", "count", "relay");
  }
}
