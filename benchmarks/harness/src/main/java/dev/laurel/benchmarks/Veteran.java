package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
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
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Times the engine alone, saves included, for a player with a million events over nine years and
 * 100,000 distinct values, and for players who have none. No achievement is ever finished, so the
 * veteran skips nothing.
 */
final class Veteran implements Outputs {
  /** Nanoseconds for each event. */
  record Costs(double veteran, double newcomer) {}

  private static final int HISTORY = 1_000_000;
  private static final int ITEMS = 100_000;
  private static final int SESSION = 100;
  private static final int SESSIONS = 500;
  private static final int ROUNDS = 9;
  private static final long STEP = Duration.ofMinutes(5).toMillis();
  private static final String CATALOG =
      """
      game: bench-veteran
      events:
        looted: {item: string, worth: int}
        retired: {}
      achievements:
        collector: {event: looted, distinct: item, target: 100000, when: retired}
        hoarder: {event: looted, sum: worth, target: 1000000000000}
        regular: {event: looted, streak: day, target: 10000}
        frenzy: {event: looted, within: 1h, target: 50}
        daily: {event: looted, period: day, repeat: each, target: 1000}
      """;

  private final SplittableRandom random = new SplittableRandom(1);
  private final PlayerStage stage =
      new PlayerStage(
          Catalog.load(List.of(new CatalogFile("veteran.yaml", CATALOG))), new MemoryStore(), this);
  private long events;

  Costs measure() {
    while (events < HISTORY) {
      play("veteran");
    }
    double[] veteran = new double[ROUNDS];
    double[] newcomer = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int session = 0; session < SESSIONS; session++) {
        long resume = events;
        newcomer[round] += play("newcomer-" + round + "-" + session);
        events = resume;
        veteran[round] += play("veteran");
      }
    }
    return new Costs(median(veteran) / SESSIONS, median(newcomer) / SESSIONS);
  }

  /** Folds a session with one late event and one resend, saves, and returns ns for each event. */
  private double play(String player) {
    var session = new Event[SESSION + 1];
    for (int i = 0; i < SESSION; i++, events++) {
      long item = events < ITEMS ? events : random.nextInt(ITEMS);
      long time = (events - (i == SESSION / 2 ? 5 : 0)) * STEP;
      var attributes = Attributes.of(Map.of("item", "item-" + item, "worth", random.nextLong(100)));
      session[i] = new Event("e" + events, player, "looted", time, attributes);
    }
    session[SESSION] = session[random.nextInt(SESSION)];
    long start = System.nanoTime();
    for (Event event : session) {
      stage.accept(event, events * STEP);
    }
    stage.save();
    return (double) (System.nanoTime() - start) / session.length;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  @Override
  public void unlock(Unlock unlock) {
    throw new BenchmarkException("The veteran's catalog must unlock nothing, but gave " + unlock);
  }

  @Override
  public void notice(Notice notice) {}

  @Override
  public void problem(Event event, Problem problem) {
    throw new BenchmarkException("The engine did not fold " + event + ": " + problem);
  }
}
