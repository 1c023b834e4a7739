package dev.laurel.engine.ordered;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.index.Listener;
import dev.laurel.engine.shuffle.Result;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CountingShortcutTest {
  private static final Catalog CATALOG =
      League.catalog(
          """
          world: {event: [scored, fouled], owner: "'world'", tiers: [7, 90, 300]}
          team: {event: scored, sum: goals, owner: team, target: 25, repeat: always}
          race: {event: scored, sum: goals, target: 40, first: 2}
          record: {event: scored, max: goals, for: party, tiers: [3, 9]}
          """);

  @Test
  void givesWhatTheWholeFoldGives() {
    assertThat(CATALOG.achievements()).allMatch(each -> new Listener(each).counter() != null);

    assertThat(play(false)).hasSizeGreaterThan(100).isEqualTo(play(true));
  }

  /** A stage that tells its story goes without shortcuts. */
  private static List<Result> play(boolean explained) {
    var cluster = new Cluster(CATALOG, 1, 1);
    if (explained) {
      cluster.partitions.get(0).stage.explain(step -> {});
    }
    var random = new Random(1);
    for (int second = 1; second <= 400; second++) {
      cluster.live(
          "p%d scored %ds team: t%d, goals: %d, party: [p%d]"
              .formatted(
                  random.nextInt(5),
                  second,
                  random.nextInt(3),
                  random.nextInt(-2, 3 + second / 40),
                  random.nextInt(5)));
    }
    cluster.sources.get(0).dispatch.watermark(0, Long.MAX_VALUE / 2);
    cluster.drain();
    return cluster.results;
  }
}
