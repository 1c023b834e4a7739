package dev.laurel.benchmarks.rig;

import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.client.LaurelClient;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.common.IsolationLevel;

/** One thread sending through the game client, with its default settings, as fast as it may. */
public record ClientRun(double eventsPerSecond, double sendMicros) {
  // Made beforehand and sent over and over, so that the game's own work is not timed.
  private static final int FACTS = 50_000;
  // A sender that outran the broker would only fill the buffer, so it stays this near.
  private static final int STRIDE = 10_000;
  private static final int STRIDES_AHEAD = 5;

  private record Fact(String player, String type, Map<String, Object> attributes) {
    static Fact of(GameEvent event) {
      return new Fact(event.player(), event.type().name(), event.attributes());
    }
  }

  public static ClientRun of(Workload workload, Scratch scratch)
      throws IOException, InterruptedException, ExecutionException {
    Events log = workload.log();
    List<Fact> facts = Stream.generate(log::next).limit(FACTS).map(Fact::of).toList();
    var topics = new Topics(workload.game());
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    try (var broker = new Broker(scratch)) {
      broker.createEvents(topics);
      System.err.printf("Sending %,d events...%n", workload.events());
      int warmUp = workload.events() / 10;
      int timed = workload.events() - warmUp;
      ClientRun run;
      try (var laurel =
          LaurelClient.builder(topics.game()).kafkaSettings(broker.cluster()).connect()) {
        send(laurel, facts, warmUp);
        long cpu = threads.getCurrentThreadCpuTime();
        long started = System.nanoTime();
        send(laurel, facts, timed);
        run =
            new ClientRun(
                timed * 1e9 / (double) (System.nanoTime() - started),
                (double) (threads.getCurrentThreadCpuTime() - cpu) / 1e3 / timed);
      }
      long stored = broker.records(topics.events(), IsolationLevel.READ_COMMITTED);
      if (stored != workload.events()) {
        throw new BenchmarkException(
            "The broker has %,d of %,d events.".formatted(stored, workload.events()));
      }
      return run;
    }
  }

  private static void send(LaurelClient laurel, List<Fact> facts, int count) {
    var strides = new ArrayDeque<CompletableFuture<?>>();
    for (int i = 0; i < count; i++) {
      Fact fact = facts.get(i % FACTS);
      CompletableFuture<?> sending = laurel.send(fact.player(), fact.type(), fact.attributes());
      if (i % STRIDE == 0 && strides.add(sending) && strides.size() > STRIDES_AHEAD) {
        strides.remove().join();
      }
    }
    laurel.flush();
  }
}
