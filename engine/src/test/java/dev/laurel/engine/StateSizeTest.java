package dev.laurel.engine;

import static dev.laurel.engine.Events.DAY;
import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.START;
import static dev.laurel.engine.Events.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.player.PlayerStage;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither the state of a stat nor the cost of an event grows with history. */
class StateSizeTest {
  private static final Catalog IDLE = Catalogs.of("idle: {event: claim}");

  private static WatchedStore fold(Catalog catalog, int events, IntFunction<Event> log) {
    var store = new WatchedStore();
    var stage = new PlayerStage(catalog, store, new Heard());
    for (int i = 0; i < events; i++) {
      stage.accept(log.apply(i), PRESENT);
      if (i % 500 == 0) {
        stage.save();
        stage.shrinkTo(0);
      }
    }
    stage.save();
    return store;
  }

  /** What the achievement adds to the identities that any catalog keeps. */
  private static long bytesOf(String rule, int events, IntFunction<Event> log) {
    return fold(Catalogs.of("a: {" + rule + "}"), events, log).bytes()
        - fold(IDLE, events, log).bytes();
  }

  private static Event kill(int number, long time) {
    var attributes =
        Map.of(
            "victim",
            "v" + number * 7919 % 1_000_003,
            "damage",
            (long) number,
            "match",
            "m" + number / 100);
    return event("k" + number, "ann", "kill", time, attributes);
  }

  @Test
  void tenYearStreakIsOneInterval() {
    assertThat(
            bytesOf(
                "event: kill, streak: day, target: 99999", 3_653, i -> kill(i, START + i * DAY)))
        .isBetween(1L, 40L);
  }

  @Test
  void tenYearsOfWorkdaysAreOneInterval() {
    String rule = "event: kill, streak: day, rest: [saturday, sunday], target: 99999";
    assertThat(bytesOf(rule, 2_600, i -> kill(i, START + (i / 5 * 7L + i % 5) * DAY)))
        .isBetween(1L, 40L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "within: 100s",
        "within: 100s, distinct: victim",
        "within: 100s, max: damage",
        "within: 100s, by: victim",
        "gap: 100s, by: victim, each: value",
        "distinct: victim, reset: {event: kill, where: damage % 100 == 0}"
      })
  void whatAStatForgetsLeavesTheStore(String stat) {
    String rule = "event: kill, target: 9999999, " + stat;
    assertThat(bytesOf(rule, 10_000, i -> kill(i, START + i * 1_000L))).isBetween(100L, 10_000L);
  }

  @Test
  void expiredScopeKeepsOnlyItsName() {
    String rule = "event: kill, per: match, expire: 1s, distinct: victim, target: 9999";
    assertThat(bytesOf(rule, 10_000, i -> kill(i, START + i * 1_000L))).isBetween(500L, 3_000L);
  }

  @Test
  void finishedAchievementDropsItsValues() {
    assertThat(
            bytesOf("event: kill, distinct: victim, target: 5000", 5_000, i -> kill(i, START + i)))
        .isBetween(1L, 1_000L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "distinct: victim, target: 9999999",
        "by: victim, each: value, target: 9999999",
        "by: victim, within: 99d, target: 9999999",
        "per: victim, repeat: each"
      })
  void oneMoreValueInALargeStateReadsAndWritesAFewPages(String rule) {
    var catalog = Catalogs.of("a: {event: kill, " + rule + "}");
    WatchedStore store = fold(catalog, 20_000, i -> kill(i, START + i));
    assertThat(store.keys()).isGreaterThan(600);

    store.resetCounts();
    var stage = new PlayerStage(catalog, store, new Heard());
    stage.accept(kill(20_000, START + 20_000), PRESENT);
    stage.save();
    assertThat(store.reads).isBetween(2, 12);
    assertThat(store.writes).isBetween(2, 10);
    assertThat(store.bytesWritten).isLessThan(12_000);
  }

  @Test
  void evictionGivesBackAllTheWeight() {
    var catalog =
        Catalogs.of("a: {event: kill, per: match, distinct: victim, within: 1s, tiers: [50, 999]}");
    var stage = new PlayerStage(catalog, new WatchedStore(), new Heard());
    IntStream.range(0, 2_000).forEach(i -> stage.accept(kill(i, START + i), PRESENT));
    stage.shrinkTo(0);
    assertThat(stage.weight()).as("what is unsaved stays").isGreaterThan(100_000);

    stage.save();
    stage.shrinkTo(0);
    assertThat(stage.weight()).isZero();
  }
}
