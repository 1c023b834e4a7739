package dev.laurel.topology.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EndedPeriods;
import dev.laurel.engine.view.PlayerView;
import dev.laurel.engine.view.Viewpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A period is dealt by the catalog that was in force when it began. */
class RotationChangeTest {
  private static final long DAY = 86_400_000;

  private static Catalog dailies(int pick, String keys, String... ids) {
    return Zoo.rotating(
        pick,
        Stream.of(ids)
            .map(
                id -> id + ": {event: fed, period: day, repeat: each, rotation: daily" + keys + "}")
            .toArray(String[]::new));
  }

  private static SimulatedGame play(Catalog first) {
    return new SimulatedGame(first, SavePolicy.standard());
  }

  /** Returns what twelve players are paid for feeding once at this time. */
  private static List<String> feedAll(SimulatedGame game, long time) {
    int before = game.unlocks.size();
    IntStream.range(0, 12).forEach(player -> game.feed("p" + player, time, Map.of()));
    return game.paid().stream().skip(before).toList();
  }

  private static List<String> dealtBy(Catalog catalog, int day) {
    var fresh = play(catalog);
    fresh.now += day * DAY;
    return feedAll(fresh, fresh.now);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", ordered: true"})
  void retiredMemberJustStopsAndIsReplacedFromTheNextPeriod(String keys) {
    Catalog three = dailies(1, keys, "a", "b", "c");
    Catalog two = dailies(1, keys, "a", "b");
    var game = play(three);
    feedAll(game, game.now);
    game.now += DAY;

    assertThat(game.deploy(two, EndedPeriods.PAID).catalog().refolded()).isEmpty();
    assertThat(feedAll(game, game.now))
        .hasSizeLessThan(12)
        .hasSameElementsAs(dealtBy(three, 1).stream().filter(one -> !one.contains(" c ")).toList());
    game.now += DAY;
    assertThat(feedAll(game, game.now)).hasSize(12).hasSameElementsAs(dealtBy(two, 2));
    List<String> paid = game.paid();
    assertThat(game.rebuild().paid()).isEqualTo(paid);
  }

  @Test
  void newMemberAndGreaterPickWaitForTheNextPeriodOnPagesToo() {
    var game = play(dailies(1, "", "a"));
    game.deploy(dailies(2, "", "a", "b"), EndedPeriods.PAID);
    assertThat(game.catalog().refolded()).containsExactly("b");
    assertThat(feedAll(game, game.now)).hasSize(12).allMatch(one -> one.contains(" a "));
    assertThat(drawn(game)).containsExactly("a");

    game.now += DAY;
    assertThat(feedAll(game, game.now)).hasSize(24);
    assertThat(drawn(game)).containsExactly("a", "b");
    assertThat(feedAll(game, game.now - 5 * DAY)).hasSize(12);
  }

  @Test
  void eventFromAClockThatRanIntoTomorrowKeepsItsDealInARebuild() {
    var game = play(dailies(1, "", "a", "b"));
    long midnight = (game.now / DAY + 1) * DAY;
    game.now = midnight - 600_000;
    List<String> paid = feedAll(game, midnight);

    game.deploy(dailies(2, "", "a", "b"), EndedPeriods.PAID).rebuild();
    assertThat(game.paid()).isEqualTo(paid);
  }

  @Test
  void lastDeployByVersionOneDealsAllThatCameBeforeIt() {
    var game = play(dailies(1, "", "a", "b", "c"));
    game.order(stored -> Zoo.deploy(stored, dailies(1, "", "a", "b")));
    List<String> paid = feedAll(game, game.now - DAY);
    assertThat(paid).hasSize(12);

    game.deploy(dailies(2, "", "a", "b"), EndedPeriods.PAID).rebuild();
    assertThat(game.paid()).isEqualTo(paid);
  }

  @Test
  void explainGoesByTheDealOfEachDay(@TempDir Path scratch) {
    var game = play(dailies(1, "", "a")).feed("ann", 1).settle();
    game.deploy(dailies(2, "", "a", "b"), EndedPeriods.PAID).settle();
    assertThat(String.join("\n", game.explain("ann", "b", scratch)))
        .contains("b: not unlocked", "had not drawn it");
  }

  private static List<String> drawn(SimulatedGame game) {
    var viewpoint = new Viewpoint("p0", game.now, null, 0);
    return PlayerView.ofPlayer(
            game.catalog(), game.account("p0"), viewpoint, false, (one, scope, tier) -> null)
        .draws()
        .get(0)
        .achievements();
  }
}
