package dev.laurel.engine;

import static dev.laurel.engine.Events.DAY;
import static dev.laurel.engine.Events.PRESENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Over random catalogs and logs, what comes out depends on each player's events and nothing else.
 */
class SameLogSameUnlocksTest {
  private final WatchedStore plainStore = new WatchedStore();

  private static Heard fold(
      Catalog catalog, List<Event> log, Store store, Consumer<PlayerStage> setUp) {
    var heard = new Heard();
    var stage = new PlayerStage(catalog, store, heard);
    setUp.accept(stage);
    log.forEach(event -> stage.accept(event, PRESENT));
    stage.save();
    return heard;
  }

  private static Heard fold(Catalog catalog, List<Event> log) {
    return fold(catalog, log, new WatchedStore(), stage -> {});
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 5));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void outcomesSurviveRestoringResendingInterleavingAndBypassingTheIndex(int seed) {
    var random = new Random(seed);
    Catalog catalog = Catalogs.load(new RandomCatalog(random).text(30));
    List<Event> log = RandomLog.of(random, 3, 1_200);
    Heard plain = fold(catalog, log, plainStore, stage -> {});
    assertThat(plain.problems()).isEmpty();
    assertThat(plain.unlocks()).extracting(Unlock::id).doesNotHaveDuplicates();
    assertThat(plain.unlocks().stream().map(Unlock::achievement).distinct()).hasSizeGreaterThan(10);
    assertThat(plainStore.keys()).as("keys, of which identities take about 20").isGreaterThan(30);

    var store = new WatchedStore();
    assertSame("restored", restoring(catalog, log, store, random), plain.outcomes());
    assertThat(finalProgress(catalog, store)).isEqualTo(finalProgress(catalog, plainStore));
    assertSame("resent", fold(catalog, resending(log, random)).outcomes(), plain.outcomes());
    assertSame("interleaved", byPlayer(fold(catalog, interleaved(log, random))), byPlayer(plain));
    Heard explained = fold(catalog, log, new WatchedStore(), stage -> stage.explain(step -> {}));
    assertSame("without the index", explained.outcomes(), plain.outcomes());
  }

  /** Names the first difference, where a comparison of whole lists would print thousands. */
  private static void assertSame(String how, List<Outcome> found, List<Outcome> expected) {
    for (int i = 0; i < Math.min(found.size(), expected.size()); i++) {
      if (!found.get(i).equals(expected.get(i))) {
        assertThat(found.get(i)).as(how).isEqualTo(expected.get(i));
      }
    }
    assertThat(found.size()).as(how).isEqualTo(expected.size());
  }

  /** Saves, evicts, queries and crashes at random. A crash loses what followed the last save. */
  private static List<Outcome> restoring(
      Catalog catalog, List<Event> log, Store store, Random random) {
    var committed = new ArrayList<Outcome>();
    var heard = new Heard();
    var stage = new PlayerStage(catalog, store, heard);
    int saved = 0;
    for (int next = 0; next < log.size(); ) {
      Event event = log.get(next++);
      stage.accept(event, PRESENT);
      if (random.nextInt(100) == 0) {
        stage.progress(event.player(), event.time() + random.nextLong(20 * DAY));
      }
      if (random.nextInt(4) == 0 || next == log.size()) {
        stage.save();
        stage.shrinkTo(random.nextInt(3) == 0 ? 0 : Long.MAX_VALUE);
        committed.addAll(heard.outcomes());
        heard.outcomes().clear();
        saved = next;
      } else if (random.nextInt(40) == 0) {
        heard.outcomes().clear();
        stage = new PlayerStage(catalog, store, heard);
        next = saved;
      }
    }
    return committed;
  }

  private static Map<String, String> finalProgress(Catalog catalog, Store store) {
    var byPlayer = new TreeMap<String, String>();
    new PlayerStage(catalog, store, new Heard())
        .forEachPlayer(
            summary ->
                byPlayer.put(
                    summary.player(),
                    summary.progress().stream()
                        .map(
                            one ->
                                one.achievement()
                                    + " "
                                    + one.scope()
                                    + one.status()
                                    + one.progress())
                        .collect(Collectors.joining("\n"))));
    return byPlayer;
  }

  private static List<Event> resending(List<Event> log, Random random) {
    var longer = new ArrayList<Event>();
    for (Event event : log) {
      longer.add(event);
      while (random.nextInt(3) == 0) {
        longer.add(random.nextBoolean() ? event : longer.get(random.nextInt(longer.size())));
      }
    }
    return longer;
  }

  private static List<Event> interleaved(List<Event> log, Random random) {
    var queues =
        log.stream()
            .collect(
                Collectors.groupingBy(Event::player, Collectors.toCollection(ArrayDeque::new)));
    var turns = new ArrayList<>(log);
    Collections.shuffle(turns, random);
    return turns.stream().map(turn -> queues.get(turn.player()).remove()).toList();
  }

  private static List<Outcome> byPlayer(Heard heard) {
    return heard.outcomes().stream().sorted(Comparator.comparing(Outcome::player)).toList();
  }
}
