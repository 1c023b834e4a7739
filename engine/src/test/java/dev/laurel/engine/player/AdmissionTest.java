package dev.laurel.engine.player;

import static dev.laurel.engine.Events.DAY;
import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Events.event;
import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Game;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Admission;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest {
  private final Game game = play("total: {event: bought, sum: amount, target: 1000}");

  private Admission buy(String id, long time) {
    return game.accept(event(id, "ann", "bought", time, ""));
  }

  @Test
  void absentAttributeTakesItsDefault() {
    assertThat(game.ann("bought").progress()).isEqualTo(1L);
    assertThat(game.problems()).isEmpty();
  }

  @Test
  void undeclaredTypesAndAttributesAreIgnored() {
    assertThat(game.accept(event("a", "ann", "sneezed", START, ""))).isEqualTo(Admission.ADMITTED);
    assertThat(game.ann("bought colour: red").progress()).isEqualTo(1L);
    assertThat(game.problems()).isEmpty();
  }

  @Test
  void valuesThatLoseNothingAreConverted() {
    var typed =
        play(
            "a: {event: kill, where: \"damage == 3 && range == 3.0 && weapon == '3' && headshot\", repeat: always}");
    typed.ann(
        "kill damage: '3', range: 3, weapon: 3, headshot: 'TRUE'",
        "kill damage: 3.0, range: '3', weapon: 3.0, headshot: true");
    assertThat(typed.causes()).containsExactly("e1", "e2");
    assertThat(typed.problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount: many", "amount: 2.5", "amount: [1]", "amount.coins: 1"})
  void valueThatDoesNotConvertHasNoValueAndTheEventStillCounts(String attribute) {
    var both =
        play(
            """
            any: {event: bought}
            some: {event: bought, sum: amount}
            """);
    assertThat(both.ann("bought " + attribute).unlocks()).containsExactly(unlock("ann", "any"));
    assertThat(both.problems()).containsExactly(Reason.BAD_ATTRIBUTE);
    assertThat(both.heard().problems().get(0).detail()).contains("`amount`", "int");
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY})
  void numberThatIsNotFiniteHasNoValue(double range) {
    var far = play("far: {event: kill, max: range}");
    far.accept(event("a", "ann", "kill", START, Map.of("range", range)));
    assertThat(far.unlocks()).isEmpty();
    assertThat(far.problems()).containsExactly(Reason.BAD_ATTRIBUTE);
  }

  @Test
  void fromNamesWhereAnAttributeIsSent() {
    var catalog =
        Catalogs.load(
            """
            game: test
            events: {hit: {harm: {type: int, from: stats.damage}}}
            achievements: {hard: {event: hit, sum: harm, target: 5}}
            """);
    assertThat(play(catalog).ann("hit harm: 9", "hit stats.damage: 5").causes())
        .containsExactly("e2");
  }

  @Test
  void timeOverAnHourAheadIsRejected() {
    assertThat(buy("a", PRESENT + 3_600_000)).isEqualTo(Admission.ADMITTED);
    assertThat(buy("b", PRESENT + 3_600_001)).isEqualTo(Admission.REJECTED);
    assertThat(game.problems()).containsExactly(Reason.CLOCK_AHEAD, Reason.FUTURE_TIME);
    assertThat(game.progress()).isEqualTo(1L);
  }

  @Test
  void gameCannotSendLaurelsOwnTypes() {
    var forged = play("fan: {event: unlock}\nother: {event: kill}");
    forged.ann("unlock achievement: other", "laurel.tick");
    assertThat(forged.unlocks()).isEmpty();
    assertThat(forged.problems()).containsExactly(Reason.RESERVED_TYPE, Reason.RESERVED_TYPE);
  }

  @Test
  void resendCountsOnceHoweverLate() {
    for (int i = 0; i < 500; i++) {
      buy("b" + i, START + i);
    }
    assertThat(buy("b0", START)).isEqualTo(Admission.RESEND);
    assertThat(game.progress()).isEqualTo(500L);
  }

  @Test
  void resendOfARejectedEventIsNotRejectedAgain() {
    buy("a", PRESENT + DAY);
    assertThat(buy("a", PRESENT + DAY)).isEqualTo(Admission.RESEND);
    assertThat(game.problems()).hasSize(1);
  }

  @Test
  void idIsReusedWithinTheLastSixteenAdmittedEventsAtAnyTime() {
    for (int i = 0; i < 16; i++) {
      buy("b" + i, START);
    }
    assertThat(buy("b0", START + DAY)).isEqualTo(Admission.REJECTED);
    assertThat(game.problems()).containsExactly(Reason.REUSED_ID);

    buy("b16", START);
    assertThat(buy("b0", START + 2 * DAY)).isEqualTo(Admission.ADMITTED);
  }

  @Test
  void idMayBeSharedWithAnotherTypeOrPlayer() {
    buy("a", START);
    assertThat(game.accept(event("a", "ann", "kill", START, ""))).isEqualTo(Admission.ADMITTED);
    assertThat(game.accept(event("a", "Ann", "bought", START, ""))).isEqualTo(Admission.ADMITTED);
  }
}
