package dev.laurel.benchmarks;

import dev.laurel.benchmarks.OrderedRun.Arrival;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.rig.Resources;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.EventType;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** One event closes a rank and completes a shared goal, both with every entrant in them. */
record Closing(int entrants) {
  private static final String SEASON = "season";
  private static final String RANK = "season-rank";
  private static final String GOAL = "season-goal";
  private static final String ALL_IN = "season-full";
  private static final int PLACES = 1_000;
  private static final int OTHER_EVENTS_A_SECOND = 2_000;
  private static final Duration LEAD_IN = Duration.ofSeconds(3);

  List<String> achievements() {
    String entry = "event: fish_caught, where: \"match == '" + SEASON + "'\"";
    String end = "{event: match_ended, where: \"match == '" + SEASON + "'\"}";
    return List.of(
        "%s: {%s, max: grams, rank: {close: %s, places: %s}}".formatted(RANK, entry, end, PLACES),
        "%s: {%s, owner: \"'world'\", share: true, when: %s}".formatted(GOAL, entry, end),
        "%s: {%s, owner: \"'world'\", target: %s}".formatted(ALL_IN, entry, entrants));
  }

  void measure(Workload workload, Resources resources, Figures figures)
      throws IOException, ExecutionException, InterruptedException {
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources);
        var run = new OrderedRun(scratch, rig, workload, achievements())) {
      System.err.printf("Entering %,d players...%n", entrants);
      try (EventSender loader = rig.sender(workload, Duration.ofMillis(200))) {
        for (int entrant = 1; entrant <= entrants; entrant++) {
          // Each has another score, and the best keep changing.
          loader.send(event("entrant-" + entrant, "fish_caught", entrant));
        }
        loader.flush();
      }
      run.await(ALL_IN, 1);
      // Or this process would pause for seconds over the entrants' unlocks, and blame Laurel.
      System.gc();
      System.err.println("Closing...");
      try (EventSender sender = rig.sender(workload, Pace.PRODUCER_DEFAULT_LINGER);
          EventSender server = rig.sender(workload, Duration.ZERO)) {
        var flow = new Flow(workload.log(), OTHER_EVENTS_A_SECOND, sender, event -> true);
        long closed;
        try (flow) {
          Thread.sleep(LEAD_IN.toMillis());
          closed = System.nanoTime();
          server.send(event("server", "match_ended", 1));
          server.flush();
          run.await(RANK, Math.min(PLACES, entrants));
          run.await(GOAL, entrants);
        }
        List<Arrival> all = run.finish();
        long paid = Math.max(last(all, RANK), last(all, GOAL));
        figures.add("closing.players", "Players, in a heap of " + resources.heap(), entrants);
        figures.add(
            "closing.rankSeconds", "  seconds to pay the rank", (last(all, RANK) - closed) / 1e9);
        figures.add(
            "closing.goalSeconds", "  seconds to pay the goal", (last(all, GOAL) - closed) / 1e9);
        Flow.report(
            flow.delays(all, closed, paid), "closing.others", "Other unlocks meanwhile", figures);
      }
    }
  }

  private static GameEvent event(String player, String typeName, int amount) {
    EventType type =
        EventType.ALL.stream().filter(each -> each.name().equals(typeName)).findAny().orElseThrow();
    return new GameEvent(SEASON, player, type, System.currentTimeMillis(), 0, 0, 0, amount, SEASON);
  }

  private static long last(List<Arrival> arrivals, String achievement) {
    return arrivals.stream()
        .filter(arrival -> arrival.unlock().achievement().equals(achievement))
        .mapToLong(Arrival::nanos)
        .max()
        .orElseThrow();
  }
}
