package dev.laurel.engine.expression;

import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Events.event;
import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Heard;
import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.player.PlayerStage;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
  private static final String KILL = "kill weapon: axe, damage: 3, range: 1.5, labels: [a, b]";

  /**
   * What an expression gives for {@link #KILL}, which has no {@code headshot} or {@code victim}.
   */
  private static Object valueOf(String expression) {
    var game =
        play(
            "a:\n  event: kill\n  capture:\n    it: >-\n      " + expression,
            "constants: {limit: 3, rates: {axe: 0.5}, odd: [1, 3.0], nested: [[1], 2]}");
    return game.ann(KILL).heard().unlocks().get(0).context().get("it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "damage == 3.0",
        "3 != range",
        "damage > range",
        "damage * range == 4.5",
        "range * 2 == damage",
        "damage / 2 == 1",
        "damage / 2.0 == range",
        "(damage > 9 ? 1 : range) == 1.5",
        "damage in [1.0, 3.0]",
        "range * 2 in [3]",
        "damage in odd",
        "damage == limit && rates[weapon] < 1",
        "labels.exists(label, label == 'b')",
        "weapon.matches('^a.e$')",
        "event.id == 'e1' && event.type == 'kill' && event.player == holder",
        "event.time == timestamp('2027-01-04T00:00:00Z')",
        "[event.day, event.week, event.month] == ['2027-01-04', '2027-01-04', '2027-01']",
        "!(false && headshot)",
        "!(headshot && false)",
        "headshot || true"
      })
  void isTrue(String expression) {
    assertThat(valueOf(expression)).isEqualTo(true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "victim",
        "!headshot",
        "true && headshot",
        "victim != 'bob'",
        "[weapon, victim]",
        "1 / (damage - 3)",
        "damage % (damage - 3)",
        "range / (range - 1.5) > 0.0",
        "range / (damage - 3)",
        "range * 1e308 * 10.0",
        "damage + 9223372036854775807",
        "labels[2]",
        "rates['bow']",
        "int(weapon)",
        "[1, event.time]",
        "dyn(duration('1s'))",
        "nested"
      })
  void hasNoValue(String expression) {
    assertThat(valueOf(expression)).isNull();
  }

  @Test
  void whereWithNoValueDoesNotMatchEitherWay() {
    var game =
        play(
            """
            is: {event: kill, where: weapon == 'axe'}
            is-not: {event: kill, where: weapon != 'axe'}
            either: {event: kill, where: weapon == 'axe' || damage > 0}
            """);
    assertThat(game.ann("kill damage: 1").unlocks()).containsExactly(unlock("ann", "either"));
  }

  @Test
  void perWithNoValueSkipsTheEvent() {
    var game = play("a: {event: kill, per: match}").ann("kill", "kill match: m");
    assertThat(game.causes()).containsExactly("e2");
  }

  @Test
  void byOrMeasureWithNoValueSkipsOnlyItsStat() {
    var game =
        play(
            """
            a:
              stats:
                keyed: {event: kill, by: victim}
                total: {event: kill, sum: damage}
                all: {event: kill}
              progress: keyed == 0 && total == 0 && all == 1
            """);
    assertThat(game.ann("kill").causes()).containsExactly("e1");
  }

  @Test
  void forgetWithNoValueRemovesNothing() {
    var game =
        play("a: {event: built, distinct: tile, forget: {event: lost, key: tile}, target: 2}");
    assertThat(game.ann("built tile: a", "lost").progress()).isEqualTo(1L);
  }

  @Test
  void expressionsWithNoValueAreCountedForTheirAchievement() {
    var catalog =
        Catalogs.of(
            "a: {event: kill, sum: damage}\nb: {event: kill, where: headshot}\nc: {event: kill}");
    var stage = new PlayerStage(catalog, new WatchedStore(), new Heard());
    stage.accept(event("1", "ann", "kill", START, ""), PRESENT);
    stage.accept(event("2", "ann", "kill", START, "headshot: false"), PRESENT);
    assertThat(stage.withoutValue()).isEqualTo(Map.of("a", 2L, "b", 1L));
  }

  @Test
  void whereReadsStatsAsTheyWereWhateverTheirOrder() {
    var game =
        play(
            """
            a:
              stats:
                best: {event: kill, max: damage, default: 0}
                records: {event: kill, where: damage > best}
              progress: records
              target: 2
            """);
    game.ann("kill damage: 5", "kill damage: 5", "kill damage: 6");
    assertThat(game.causes()).containsExactly("e3");
  }

  @Test
  void atReadsOneKey() {
    var game =
        play(
            """
            grudge:
              stats:
                deaths: {event: died, by: killer}
                answers: {event: kill, where: deaths.at(victim) >= 2}
              progress: answers
            """);
    game.ann("died killer: bob", "died killer: bob", "kill victim: cy", "kill victim: bob");
    assertThat(game.causes()).containsExactly("e4");
  }

  @Test
  void attributeOfAnotherListedTypeHasNoValue() {
    var game = play("a: {event: [kill, died], where: \"killer == 'bob'\", target: 2}");
    assertThat(game.ann("died killer: bob", "kill killer: bob").progress()).isEqualTo(1L);
  }

  @Test
  void loopsPastAHundredThousandStepsHaveNoValue() {
    var game =
        play("a: {event: kill, where: \"labels.all(x, labels.all(y, x != '' || y != ''))\"}");
    for (int size : new int[] {400, 100}) {
      var labels = Collections.nCopies(size, "x");
      game.accept(event("of " + size, "ann", "kill", START, Map.of("labels", labels)));
    }
    assertThat(game.causes()).containsExactly("of 100");
  }
}
