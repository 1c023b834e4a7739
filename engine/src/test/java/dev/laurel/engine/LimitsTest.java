package dev.laurel.engine;

import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Events.event;
import static dev.laurel.engine.Game.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.StateException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private final WatchedStore store = new WatchedStore();
  private final Heard heard = new Heard();

  private static Event labelled(String id, String prefix, int from, int to) {
    var labels = IntStream.range(from, to).mapToObj(i -> prefix + i).toList();
    return event(id, "ann", "kill", START, Map.of("labels", labels));
  }

  private static List<Number> values(PlayerStage stage) {
    return stage.progress("ann", START).get(0).stats().stream()
        .map(Progress.StatValue::value)
        .toList();
  }

  @Test
  void eventPastAHundredThousandValuesLeavesNoTrace() {
    var catalog =
        Catalogs.of(
            """
            hoard: {stats: {kills: {event: kill}, seen: {event: kill, distinct: labels, target: 1000000}}}
            other: {event: kill, repeat: always}
            """);
    var stage = new PlayerStage(catalog, store, heard);
    stage.accept(labelled("half", "a", 0, 50_000), PRESENT);
    stage.accept(labelled("most", "a", 50_000, 99_000), PRESENT);
    stage.save();
    int keys = store.keys();

    stage.accept(labelled("too many", "z", 0, 1_001), PRESENT);
    stage.save();
    assertThat(heard.problems()).extracting(Problem::reason).containsExactly(Reason.SKIPPED);
    assertThat(heard.problems().get(0).detail()).contains("`hoard`", "100,000 values");
    assertThat(heard.unlocks())
        .extracting(Unlock::event)
        .containsExactly("half", "most", "too many");
    assertThat(store.keys()).as("a page may stay split").isBetween(keys, keys + 2);

    stage = new PlayerStage(catalog, store, heard);
    assertThat(values(stage)).containsExactly(2L, 99_000L);
    stage.accept(labelled("just enough", "a", 98_000, 100_000), PRESENT);
    assertThat(values(stage)).containsExactly(3L, 100_000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"by: tile, each: value", "connected: {node: tile, links: borders}"})
  void hundredThousandAndFirstKeyOrNodeIsSkipped(String measure) {
    var catalog = Catalogs.of("a: {event: built, target: 1000000, " + measure + "}");
    var stage = new PlayerStage(catalog, store, heard);
    for (int i = 0; i <= 100_000; i++) {
      var attributes = Map.of("tile", "t" + i, "borders", List.of("t" + (i - 1)));
      stage.accept(event("b" + i, "ann", "built", START + i, attributes), PRESENT);
    }
    assertThat(heard.problems()).extracting(Problem::reason).containsExactly(Reason.SKIPPED);
    assertThat(values(stage)).containsExactly(100_000L);
  }

  @Test
  void eventThatWouldUnlockOverAThousandTimesLeavesNoTrace() {
    var game =
        play(
            """
            coin: {event: bought, sum: amount, repeat: always}
            after: {event: claim, requires: [coin]}
            """);
    assertThat(game.ann("bought amount: 1001", "claim").heard().outcomes()).isEmpty();
    assertThat(game.problems()).containsExactly(Reason.SKIPPED);

    assertThat(game.ann("bought amount: 1000").heard().unlocks())
        .extracting(Unlock::occurrence)
        .isEqualTo(LongStream.rangeClosed(1, 1_000).boxed().toList());
  }

  @Test
  void thousandUnlocksAreCountedOverAllScopesOfTheEvent() {
    var game = play("a: {event: kill, per: labels, repeat: each}");
    game.accept(labelled("too many", "a", 0, 1_001));
    assertThat(game.scopes("ann")).isEmpty();

    game.accept(labelled("fine", "a", 0, 1_000));
    assertThat(game.causes()).hasSize(1_000).containsOnly("fine");
  }

  @Test
  void storeThatFailsStopsTheStageInsteadOfSkippingTheEvent() {
    var catalog = Catalogs.of("a: {event: kill, distinct: labels, target: 1000}");
    var first = new PlayerStage(catalog, store, heard);
    first.accept(labelled("many", "a", 0, 100), PRESENT);
    first.save();
    store.entries().keySet().stream()
        .map(HexFormat.of()::parseHex)
        .filter(key -> key[0] == 'p')
        .forEach(store::delete);

    var stage = new PlayerStage(catalog, store, heard);
    assertThatThrownBy(() -> stage.accept(labelled("more", "b", 0, 1), PRESENT))
        .isInstanceOf(StateException.class);
    assertThat(heard.problems()).isEmpty();
  }

  @Test
  void unlocksThatFeedEachOtherStopAtAThousandForOneEvent() {
    var rules = new StringBuilder("seed: {event: kill}\n");
    IntStream.range(0, 7)
        .forEach(i -> rules.append("a" + i + ": {event: unlock, relock: unlock}\n"));
    var game = play(rules.toString()).ann("kill");
    assertThat(game.unlocks()).hasSize(1 + 7 * 1_000);
    assertThat(game.problems()).contains(Reason.SKIPPED);
  }
}
