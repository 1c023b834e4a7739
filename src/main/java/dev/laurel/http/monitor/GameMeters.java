package dev.laurel.http.monitor;

import dev.laurel.admin.Offsets;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.task.TaskProgress;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The whole game's progress as Kafka has it, which shows a partition that no instance folds. */
final class GameMeters implements AutoCloseable {
  // Well within Prometheus's own limit, so that an outage of Kafka does not pass for Laurel's.
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** {@code refolded} is where the oldest backfill is, or -1. It ends at {@code committed}. */
  private record Position(int partition, long committed, long end, long refolded) {
    static Position of(int partition, @Nullable OffsetAndMetadata committed, long end) {
      if (committed == null) {
        return new Position(partition, 0, end, -1);
      }
      long refolded =
          TaskProgress.in(committed)
              .filter(task -> task.backfills() > 0)
              .map(TaskProgress::refoldedTo)
              .orElse(-1L);
      return new Position(partition, committed.offset(), end, refolded);
    }
  }

  private final Admin admin;
  private final Topics topics;
  private final MultiGauge lag;
  private final MultiGauge committed;
  private final MultiGauge refolded;
  private final MultiGauge toRefold;
  private @Nullable CompletableFuture<List<Position>> asked;
  private volatile boolean answered;

  GameMeters(MeterRegistry registry, Map<String, Object> cluster, Topics topics) {
    admin = Admin.create(cluster);
    this.topics = topics;
    Gauge.builder("laurel.kafka.up", () -> answered ? 1 : 0)
        .description("Whether Kafka answered this scrape")
        .register(registry);
    lag = gauge(registry, "laurel.lag.records", "Records that are not folded and committed yet");
    committed = gauge(registry, "laurel.committed.offset", "How far a partition is folded");
    refolded = gauge(registry, "laurel.backfill.offset", "How far a backfill has refolded");
    toRefold = gauge(registry, "laurel.backfill.remaining.records", "Records left to refold");
  }

  private static MultiGauge gauge(MeterRegistry registry, String name, String description) {
    return MultiGauge.builder(name).description(description).register(registry);
  }

  /** However many scrapes come, Kafka has one question at a time. */
  void refresh() throws InterruptedException {
    List<Position> positions;
    try {
      positions = ask().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException silent) {
      positions = List.of();
    }
    show(positions);
  }

  private synchronized CompletableFuture<List<Position>> ask() {
    if (asked == null || asked.isDone()) {
      asked =
          CompletableFuture.supplyAsync(
              this::positions, task -> new Thread(task, "laurel-metrics").start());
    }
    return asked;
  }

  private List<Position> positions() {
    var offsets = new Offsets(admin, topics);
    Map<TopicPartition, OffsetAndMetadata> done = offsets.committed();
    return offsets
        .ends(List.of(topics.events()), IsolationLevel.READ_UNCOMMITTED)
        .entrySet()
        .stream()
        .map(end -> Position.of(end.getKey().partition(), done.get(end.getKey()), end.getValue()))
        .toList();
  }

  private synchronized void show(List<Position> positions) {
    answered = !positions.isEmpty();
    byPartition(lag, positions, at -> Math.max(0, at.end - at.committed));
    byPartition(committed, positions, Position::committed);
    byPartition(refolded, positions, at -> Math.max(0, at.refolded));
    byPartition(
        toRefold, positions, at -> at.refolded < 0 ? 0 : Math.max(0, at.committed - at.refolded));
  }

  private static void byPartition(
      MultiGauge gauge, List<Position> positions, ToLongFunction<Position> value) {
    gauge.register(
        positions.stream()
            .<MultiGauge.Row<?>>map(
                at ->
                    MultiGauge.Row.of(
                        Tags.of("partition", Integer.toString(at.partition)),
                        value.applyAsLong(at)))
            .toList(),
        true);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
