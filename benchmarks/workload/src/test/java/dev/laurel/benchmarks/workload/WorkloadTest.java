package dev.laurel.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.benchmarks.workload.Workload.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
  private static final Workload MAIN = new Workload(Kind.MAIN, 1, 200_000, 100_000);

  @Test
  void seedDecidesEventsAndCatalog() {
    var other = new Workload(Kind.MAIN, 2, MAIN.events(), MAIN.players());

    assertThat(events(MAIN.prefix(1_000))).isEqualTo(events(MAIN).subList(0, 1_000));
    assertThat(events(MAIN.prefix(1_000))).isNotEqualTo(events(other.prefix(1_000)));
    assertThat(MAIN.catalog()).isEqualTo(MAIN.prefix(10).catalog()).isNotEqualTo(other.catalog());
  }

  @ParameterizedTest
  @EnumSource(names = {"MAIN", "WIDE"})
  void aboutFiveRulesMatchEachEvent(Kind kind) {
    var workload = new Workload(kind, 1, 20_000, 1_000);
    Rules rules = workload.rules();

    double matches =
        events(workload).stream()
            .mapToLong(e -> Arrays.stream(rules.on(e.type())).filter(r -> r.matches(e)).count())
            .average()
            .orElseThrow();

    assertThat(matches).isBetween(4.5, 5.7);
  }

  @Test
  void oneEventInAHundredIsResentAndOneIsLate() {
    var ids = new HashSet<String>();
    long newest = 0;
    int late = 0;
    for (GameEvent event : events(MAIN)) {
      if (ids.add(event.id()) && event.time() < newest) {
        late++;
      }
      newest = Math.max(newest, event.time());
      assertThat(newest - event.time()).isLessThan(Events.RESEND_HORIZON.toMillis());
    }

    assertThat(MAIN.events() - ids.size()).isBetween(1_800, 2_200);
    assertThat(late).isBetween(1_800, 2_200);
  }

  @Test
  void playersAreZipfDistributed() {
    var counts = new HashMap<String, Integer>();
    events(MAIN).forEach(event -> counts.merge(event.player(), 1, Integer::sum));

    assertThat((double) counts.get("player-0") / counts.get("player-9")).isBetween(9.0, 11.0);
  }

  @Test
  void oneOrTwoEventsInAHundredUnlockSomething() {
    var workload = new Workload(Kind.MAIN, 1, Kind.MAIN.events, Kind.MAIN.players);

    long causes = workload.unlocks().stream().map(Earned::event).distinct().count();

    assertThat(100.0 * causes / workload.events()).isBetween(1.0, 2.0);
  }

  @Test
  void everyPlayerOfTheCrowdAppears() {
    var crowd = new Workload(Kind.CROWD, 1, Kind.CROWD.events / 1_000, Kind.CROWD.players / 1_000);

    assertThat(events(crowd).stream().map(GameEvent::player).distinct()).hasSize(crowd.players());
  }

  private static List<GameEvent> events(Workload workload) {
    return Stream.generate(workload.log()::next).limit(workload.events()).toList();
  }
}
