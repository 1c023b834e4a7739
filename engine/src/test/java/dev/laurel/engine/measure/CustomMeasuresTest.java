package dev.laurel.engine.measure;

import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogException;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Frame;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CustomMeasuresTest {
  /** The sum of squares. It fails on 13, and on 14 returns what cannot be stored. */
  private static final class Squares implements CustomMeasure {
    @Override
    public String name() {
      return "squares";
    }

    @Override
    public Measure create(Arguments arguments) {
      Expression of = arguments.number("of");
      return new Measure() {
        @Override
        public Object term(Frame frame) {
          return of.evaluate(frame);
        }

        @Override
        public Object add(Object state, Match match, Moment moment) {
          long term = (Long) match.term();
          if (term == 13) {
            throw new IllegalStateException("unlucky");
          }
          return term == 14
              ? (Object) 14
              : (Object) (value(state, moment).longValue() + term * term);
        }

        @Override
        public Number value(Object state, Moment moment) {
          return state == null ? 0L : (Number) state;
        }
      };
    }
  }

  private static final String SQUARES = "event: kill, custom: {name: squares, args: {of: damage}}";

  private static Catalog catalog(String achievements) {
    return Catalogs.load(Catalogs.text(achievements, ""), new Squares());
  }

  @Test
  void customMeasureComposesWithTheModifiers() {
    var game = play(catalog("a: {" + SQUARES + ", by: weapon, within: 5s, target: 99}"));
    game.ann(
        "kill 0s weapon: axe, damage: 5",
        "kill 2s weapon: axe, damage: 3",
        "kill 2s weapon: bow, damage: 2",
        "kill 6s weapon: axe, damage: 1");
    assertThat(game.progress()).isEqualTo(10L);
  }

  @ParameterizedTest
  @CsvSource({"13, unlucky", "14, java.lang.Integer"})
  void failingMeasureSkipsTheEventForItsAchievementAlone(int damage, String why) {
    var game =
        play(
            catalog(
                """
                a: {stats: {seen: {event: kill, distinct: damage, target: 2}, own: {%s}}}
                other: {event: kill}
                """
                    .formatted(SQUARES)));
    game.ann("kill damage: " + damage, "kill damage: 1", "kill damage: 2");
    assertThat(game.unlocks()).containsExactly(unlock("ann", "other"), unlock("ann", "a"));
    assertThat(game.causes()).containsExactly("e1", "e3");
    assertThat(game.problems()).containsExactly(Reason.SKIPPED);
    assertThat(game.heard().problems().get(0).detail()).contains("`a`", why);
  }

  @Test
  void wrongArgumentsAreErrorsInTheCatalog() {
    assertThatThrownBy(
            () ->
                catalog(
                    """
                    a: {event: kill, custom: {name: squares}}
                    b: {event: kill, custom: {name: squares, args: {of: weapon}}}
                    c: {event: kill, custom: {name: squares, args: {of: damage, off: 1}}}
                    d: {event: kill, custom: {name: square}}
                    """))
        .isInstanceOf(CatalogException.class)
        .hasMessageContainingAll(
            "`args` needs `of`",
            "`of` must give a number",
            "takes no `off`",
            "Did you mean `squares`?");
  }

  @Test
  void outlineNeedsNoPlugin() {
    var file = new CatalogFile("test.yaml", Catalogs.text("a: {" + SQUARES + "}", ""));
    assertThat(Catalog.outline(List.of(file)).events()).containsKey("kill");
  }
}
