package dev.laurel.engine.ordered;

import static dev.laurel.engine.ordered.League.notices;
import static dev.laurel.engine.ordered.League.play;
import static dev.laurel.engine.ordered.League.winners;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code first} and {@code pool}. */
class RacesTest {
  private static final String PRIZES =
      """
      a: &prize {event: scored, per: match, repeat: each, first: 1, pool: prizes, when: {event: claimed, where: prize == 'a'}}
      b: {<<: *prize, when: {event: claimed, where: prize == 'b'}}
      c: {<<: *prize, when: {event: claimed, where: prize == 'c'}}
      """;

  @Test
  void firstGoesByTimeAndNotByPlaceInTheFile() {
    var game = play("race: {event: scored, first: 2}");
    game.by("ann", "scored 3s").by("bob", "scored 2s").by("cy", "scored 1s");
    assertThat(winners(game)).containsExactly("cy race #1", "bob race #2");
  }

  @Test
  void thoseWhoComeTooLateAreRefusedOnce() {
    var game = play("race: {event: scored, first: 1}");
    game.by("ann", "scored 1s", "scored 2s").by("bob", "scored 3s", "scored 4s");
    assertThat(notices(game.finish().heard())).containsExactly("bob race refused taken");
    assertThat(game.problems()).isEmpty();
  }

  @Test
  void tiesGoByPlayerInCodePointOrder() {
    var game = play("race: {event: scored, first: 4}");
    List.of("😀", "ｚ", "ann", "Zed").forEach(player -> game.by(player, "scored 1s"));
    assertThat(winners(game))
        .containsExactly("Zed race #1", "ann race #2", "ｚ race #3", "😀 race #4");
  }

  @Test
  void tiesOfOnePlayerGoByLogOrder() {
    String run = "run: {event: scored, reset: fouled, target: 2, ordered: true}";
    assertThat(winners(play(run).ann("scored 1s", "scored 2s", "fouled 2s"))).hasSize(1);
    assertThat(winners(play(run).ann("scored 1s", "fouled 2s", "scored 2s"))).isEmpty();
  }

  @Test
  void orderedTakesAPlayersLateEventInItsTurn() {
    var game =
        play(
            """
            logged: &clean {stats: {fouls: {event: fouled}}, progress: fouls == 0, when: ended}
            raced: {<<: *clean, ordered: true}
            """);
    assertThat(winners(game.ann("ended 9s", "fouled 8s"))).containsExactly("ann logged");
  }

  @Test
  void firstIsInEachScopeWithEachAndElseInAll() {
    var game =
        play(
            """
            each: {event: scored, per: match, repeat: each, first: 1}
            once: {event: scored, per: match, repeat: once, first: 1}
            """);
    game.ann("scored 1s match: m").by("bob", "scored 2s match: m", "scored 3s match: n");
    assertThat(winners(game))
        .containsExactly("ann each in m #1", "ann once in m #1", "bob each in n #1");
  }

  @Test
  void thoseWhomOneEventTakesThereShareAPlaceAndUseUpOne() {
    var game = play("race: {event: scored, for: party, first: 2}");
    game.by(
        "server",
        "scored 1s party: [ann, bob, cy]",
        "scored 2s party: [ann, dee]",
        "scored 3s party: [eve]");
    assertThat(winners(game))
        .containsExactly("ann race #1", "bob race #1", "cy race #1", "dee race #2");
  }

  @Test
  void eventThatTakesNoOneNewThereUsesUpNoPlace() {
    var game = play("race: {event: scored, for: party, first: 2}");
    game.by("server", "scored 1s party: [ann]", "scored 2s party: [ann]", "scored 3s party: [bob]");
    assertThat(winners(game)).containsExactly("ann race #1", "bob race #2");
  }

  @Test
  void withWhenItIsTheFirstValidClaimThatWins() {
    var game = play("race: {event: scored, first: 1, when: claimed}");
    game.ann("scored 1s", "claimed 6s")
        .by("bob", "claimed 2s", "scored 3s", "claimed 4s")
        .by("cy", "scored 7s");
    assertThat(winners(game)).containsExactly("bob race #1");
    assertThat(notices(game.heard()))
        .containsExactly(
            "ann race ready",
            "bob race refused not_ready",
            "bob race ready",
            "ann race refused taken");
  }

  @Test
  void poolsSlotsCostInTurnAndRunOutInEachScope() {
    var game = play(PRIZES);
    game.ann(
        "scored 1s match: m", "claimed 2s match: m, prize: c", "claimed 5s match: m, prize: b");
    game.by(
        "bob",
        "scored 1s match: m",
        "claimed 3s match: m, prize: c",
        "claimed 4s match: m, prize: a");
    game.by("cy", "scored 6s match: n", "claimed 7s match: n, prize: b");
    assertThat(winners(game))
        .containsExactly("ann c in m #1 costs 8", "bob a in m #1 costs 14", "cy b in n #1 costs 8");
    assertThat(notices(game.heard()))
        .filteredOn(notice -> notice.contains("refused"))
        .containsExactly("bob c refused taken", "ann b refused pool_empty");
  }

  @Test
  void thoseWhomOneEventTakesThereShareASlot() {
    var game = play("a: {event: scored, for: party, per: match, repeat: each, pool: prizes}");
    game.by(
        "server",
        "scored 1s match: m, party: [cy]",
        "scored 2s match: m, party: [ann, bob]",
        "scored 3s match: m, party: [dee]");
    assertThat(winners(game))
        .containsExactly("cy a in m costs 8", "ann a in m costs 14", "bob a in m costs 14");
  }

  @Test
  void requiresReadsWhatThePlayerHeldBeforeTheEvent() {
    var game = play("licence: {event: scored}\nrace: {event: scored, first: 1, requires: licence}");
    game.ann("scored 1s", "scored 4s").by("bob", "scored 2s", "scored 3s");
    assertThat(winners(game)).containsExactly("ann licence", "bob licence", "bob race #1");
  }

  @Test
  void claimWithinTheGraceRacesInTheDayThatEnded() {
    var game =
        play("a: {event: scored, period: day, repeat: each, first: 1, when: claimed, grace: 2h}");
    game.ann("scored 1h", "claimed 26h").by("bob", "scored 2h", "claimed 25h");
    assertThat(winners(game)).containsExactly("bob a in 2027-01-04 #1");
  }
}
