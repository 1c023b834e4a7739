package dev.laurel.benchmarks;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.benchmarks.workload.Earned;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.benchmarks.workload.Workload.Kind;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogsTest {
  @ParameterizedTest
  @CsvSource({"MAIN, 1", "MAIN, 2", "WIDE, 3", "CROWD, 4"})
  void catalogMeansWhatThePeersRulesDo(Kind kind, long seed) {
    var workload = new Workload(kind, seed, 100_000, 1_000);

    assertThat(fold(workload)).isNotEmpty().isEqualTo(workload.unlocks());
  }

  @Test
  void mostOfTheMeasuresCatalogIsEarnedOnTheFirstDay() {
    List<Earned> unlocks = fold(new Workload(Kind.MEASURES, 1, 200_000, 100));

    assertThat(unlocks.stream().map(Earned::achievement).collect(toSet()).size())
        .isGreaterThan(120);
  }

  private static List<Earned> fold(Workload workload) {
    var unlocks = new ArrayList<Earned>();
    var outputs =
        new Outputs() {
          @Override
          public void unlock(Unlock unlock) {
            unlocks.add(
                new Earned(unlock.player(), unlock.achievement(), unlock.tier(), unlock.event()));
          }

          @Override
          public void notice(Notice notice) {}

          @Override
          public void problem(Event event, Problem problem) {
            throw new AssertionError(event + ": " + problem);
          }
        };
    Catalog catalog = Catalog.load(List.of(new CatalogFile("catalog.yaml", workload.catalog())));
    var stage = new PlayerStage(catalog, new MemoryStore(), outputs);
    Events log = workload.log();
    for (int i = 0; i < workload.events(); i++) {
      GameEvent event = log.next();
      Attributes attributes = Attributes.of(event.attributes());
      stage.accept(
          new Event(event.id(), event.player(), event.type().name(), event.time(), attributes),
          event.time());
    }
    return unlocks;
  }
}
