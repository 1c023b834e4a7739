package dev.laurel.engine.expression;

import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Events;
import dev.laurel.engine.Game;
import dev.laurel.engine.Heard;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One event may cause only so much, and every fold of it agrees on where that ends. */
class BudgetTest {
  private static final String WILD = "labels.all(a, labels.all(b, a + b != ''))";

  private static Event kill(String id, Map<String, ?> attributes) {
    return Events.event(id, "ann", "kill", START, attributes);
  }

  private static List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(i -> "p" + i).toList();
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private static Heard play(Catalog catalog, boolean explained, Event... events) {
    var heard = new Heard();
    var game = new Playthrough(catalog, heard, PRESENT);
    if (explained) {
      game.explain(step -> {});
    }
    List.of(events).forEach(game::accept);
    game.finish();
    return heard;
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ordered: true, "})
  void thousandLongCapturesAreSkippedAndLeaveNoTrace(String stage) {
    Heard heard =
        play(
            Catalogs.of(
                "a: {"
                    + stage
                    + "event: kill, sum: damage, target: 10, repeat: always, capture: {note: victim}}"),
            false,
            kill("wild", Map.of("damage", 10_000L, "victim", "語".repeat(99_000))),
            kill("tame", Map.of("damage", 10L, "victim", "bob")));
    assertThat(heard.unlocks().size()).isEqualTo(1);
    assertThat(heard.unlocks().get(0).occurrence()).isEqualTo(1);
    assertThat(heard.problems())
        .singleElement()
        .extracting(Problem::detail)
        .asString()
        .contains("`a` skipped", "budget", "split the event");
  }

  @Test
  void listThatCountsForEachOfItsNamesIsSkippedOnlyIfItIsHuge() {
    Catalog catalog = Catalogs.of("a: {event: kill, for: labels, distinct: labels, target: 200}");
    assertThat(play(catalog, false, kill("raid", Map.of("labels", names(200)))).unlocks())
        .hasSize(200);

    Heard heard = play(catalog, false, kill("wild", Map.of("labels", names(12_000))));
    assertThat(heard.unlocks().size()).isZero();
    assertThat(heard.problems()).extracting(Problem::reason).containsExactly(Reason.SKIPPED);
  }

  @Test
  void wildAchievementsLeaveTheOrdinaryOnesTheirEvent() {
    Catalog catalog =
        Catalogs.of(
            lines(12, i -> "wild" + i + ": {event: kill, where: \"" + WILD + "\"}")
                + """
        own: {event: kill, per: weapon, capture: {weapon: weapon}}
        meta: {event: unlock, where: achievement == 'own'}
        race: {event: kill, first: 1}
        """);
    Heard heard = play(catalog, false, kill("e", Map.of("labels", names(2_000), "weapon", "axe")));
    assertThat(heard.unlocks())
        .extracting(Unlock::achievement)
        .containsExactly("own", "meta", "race");
    assertThat(heard.problems()).hasSize(10).last().asString().contains("2 more like this");
  }

  @Test
  void rulesOnUnlocksShareTheBudgetOfTheEventEvenThroughTheOrderedStage() {
    Catalog catalog =
        Catalogs.of(
            """
        source: {event: kill, for: labels, points: 1000}
        coins: {event: unlock, sum: points, repeat: always}
        """);
    assertThat(play(catalog, false, kill("few", Map.of("labels", names(3)))).unlocks().size())
        .isEqualTo(3_003);
    assertThat(play(catalog, false, kill("many", Map.of("labels", names(300)))).unlocks().size())
        .isEqualTo(300);
  }

  /** The probes at the end show, to about a hundred steps, how much the others have left. */
  @Test
  void indexShortcutsAndRememberedResultsChangeNoVerdict() {
    Catalog catalog =
        Catalogs.of(
            """
        gated: {event: kill, where: "labels.all(a, a in labels) && weapon == 'bow'"}
        counter: {event: kill, sum: "size(labels.filter(a, a in labels))", target: 1500}
        finished: {event: kill, where: "labels.all(a, a in labels)"}
        keyed: {stats: {s: {event: kill, by: event.id, each: "labels.all(a, a != key)"}}, progress: s + damage * 2, target: 99}
        """
                + lines(
                    3,
                    i ->
                        "heavy"
                            + i
                            + ": {event: kill, sum: damage, repeat: always, capture: {v: victim}}")
                + lines(
                    2_500,
                    i -> "probe" + i + ": {event: kill, repeat: always, capture: {v: match}}"));
    Event[] events =
        IntStream.range(0, 4)
            .mapToObj(
                i ->
                    kill(
                        "e" + i,
                        Map.of(
                            "labels",
                            names(600),
                            "weapon",
                            "axe",
                            "damage",
                            20L,
                            "victim",
                            "v".repeat(90_000),
                            "match",
                            "m".repeat(2_000))))
            .toArray(Event[]::new);

    Heard live = play(catalog, false, events);
    assertThat(live.problems()).hasSize(4 * 10);
    assertThat(live.unlocks())
        .extracting(Unlock::achievement)
        .contains("counter", "probe0")
        .doesNotContain("probe2499");
    assertThat(play(catalog, true, events).problems()).isEqualTo(live.problems());
    assertThat(play(catalog, false, events).problems()).isEqualTo(live.problems());
  }

  @Test
  void windowThatHasGrownOverManyEventsExpiresInOne() {
    var game =
        Game.play(
            "a: {event: kill, distinct: labels, within: 1h, by: weapon, each: 'value + size(TEN.filter(a, a < 0))', target: 1000000}",
            "constants: {TEN: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}");
    for (int i = 0; i < 30_000; i++) {
      game.accept(kill("e" + i, Map.of("weapon", "w" + i, "labels", List.of("x"))));
    }
    assertThat(game.ann("kill 2h weapon: axe, labels: [x]").progress()).isEqualTo(1L);
    assertThat(game.problems()).isEmpty();
  }
}
