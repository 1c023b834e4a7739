package dev.laurel.engine.catalog;

import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Game;
import dev.laurel.engine.RandomCatalog;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.grammar.Grammar;
import dev.laurel.engine.yaml.Form;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever is typed, the loader gives a catalog that can be played, or errors with places. */
class MutatedCatalogsTest {
  private static final Pattern WORD = Pattern.compile("[\\w.]+|\\{[^{}]*}|\\[[^\\[\\]]*]");
  private static final List<String> ODD_VALUES =
      List.of(
          "",
          "null",
          "false",
          "true",
          "0",
          "-1",
          "0.5",
          "1e400",
          "99999999999999999999",
          "9223372036854775807",
          "[]",
          "{}",
          "[[]]",
          "[null]",
          "[{}]",
          "''",
          "'%s'",
          "*x",
          "&x 1",
          "!!int 1",
          "1s",
          "999999999999d",
          "0001-01-01",
          "+999999999-12-31",
          "unlock",
          "key",
          "value",
          "holder",
          "x",
          "a0",
          "melee",
          "'dyn(1)'",
          "'[1, [2]]'",
          "'{1: 2}'",
          "1u",
          "b'x'",
          "has(x.y)",
          "type(1)",
          "event",
          "event.time",
          "[kill, died]",
          "{event: kill}",
          "{close: ended}",
          "😀");
  private static final List<String> KEYS = keys(Grammar.CATALOG).distinct().toList();

  private static Stream<String> keys(Form form) {
    if (form instanceof Form.Section section) {
      return section.keys().stream()
          .flatMap(key -> Stream.concat(Stream.of(key.name()), keys(key.form())));
    }
    return form instanceof Form.MapOf map ? keys(map.value()) : Stream.empty();
  }

  private static String mutated(String text, Random random) {
    var words = WORD.matcher(text).results().toList();
    // Mostly among the achievements, which follow the events.
    var word = words.get(random.nextInt(random.nextInt(5) == 0 ? 0 : 20, words.size()));
    String key = KEYS.get(random.nextInt(KEYS.size()));
    String value =
        random.nextInt(3) == 0
            ? words.get(random.nextInt(words.size())).group()
            : ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
    boolean isKey = text.startsWith(":", word.end());
    String replacement =
        !isKey ? value : random.nextBoolean() ? key : key + ": " + value + ", " + word.group();
    return text.substring(0, word.start()) + replacement + text.substring(word.end());
  }

  @Test
  void mutatedCatalogLoadsAndPlaysOrIsRefused() {
    var random = new Random(1);
    int rounds = Integer.getInteger("mutations", 500);
    int loaded = 0;
    for (int round = 0; round < rounds; round++) {
      String text = new RandomCatalog(random).text(2);
      for (int i = random.nextInt(2); i >= 0; i--) {
        text = mutated(text, random);
      }
      try {
        Game game = play(Catalogs.load(text));
        game.ann(
            "kill match: m, weapon: w1, victim: v, damage: 3, labels: [l1]",
            "died match: m, killer: v",
            "claim 1d match: m");
        assertThat(game.finish().problems()).doesNotContain(Reason.SKIPPED);
        loaded++;
      } catch (CatalogException refused) {
        assertThat(refused.getMessage()).as(text).containsPattern("^test.yaml:\\d+:\\d+: ");
      } catch (RuntimeException | AssertionError crash) {
        throw new AssertionError(crash + " from\n" + text, crash);
      }
    }
    assertThat(loaded).isBetween(rounds / 50, rounds / 2);
  }
}
