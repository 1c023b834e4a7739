package dev.laurel.http.monitor;

import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.topology.FoldObserver;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Counts what the tasks fold and publish. The usual event costs one addition. */
final class FoldMeters implements FoldObserver {
  private static final long TIMED_EVERY_MILLIS = 100;

  private final MeterRegistry registry;
  private final Map<Admission, LongAdder> events = new EnumMap<>(Admission.class);
  private final Function<Reason, Counter> rejects;
  private final Map<String, Counter> unlocks = new ConcurrentHashMap<>();
  private final Counter notices;
  private final Timer latency;
  // The threads race for it, which at worst times one event more.
  private long lastTimedReceipt;

  FoldMeters(MeterRegistry registry) {
    this.registry = registry;
    for (Admission admission : Admission.values()) {
      var count = new LongAdder();
      events.put(admission, count);
      FunctionCounter.builder("laurel.events", count, LongAdder::sum)
          .description("Events folded by this instance")
          .tag("admission", Metrics.label(admission))
          .register(registry);
    }
    rejects = Metrics.byReason(registry, "laurel.rejects", "Rejects published");
    notices = Counter.builder("laurel.notices").description("Notices published").register(registry);
    latency =
        Timer.builder("laurel.fold.latency")
            .description("From an event's receipt to its fold, for a sample of events")
            .serviceLevelObjectives(Metrics.buckets())
            .register(registry);
  }

  @Override
  public void played(Admission admission, long receipt) {
    Objects.requireNonNull(events.get(admission)).increment();
    // Sampled by receipt, so that no clock is read for the rest.
    if (Math.abs(receipt - lastTimedReceipt) >= TIMED_EVERY_MILLIS) {
      lastTimedReceipt = receipt;
      long millis = System.currentTimeMillis() - receipt;
      latency.record(Math.max(0, millis), TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void published(Outcome outcome) {
    (outcome instanceof Unlock unlock ? unlocksOf(unlock.achievement()) : notices).increment();
  }

  @Override
  public void reported(ConsumerRecord<byte[], byte[]> record, Reason reason) {
    rejects.apply(reason).increment();
  }

  /** Asking for it shows it as 0, without which Prometheus would miss the first unlock. */
  Counter unlocksOf(String achievement) {
    Counter known = unlocks.get(achievement);
    return known != null
        ? known
        : unlocks.computeIfAbsent(
            achievement,
            id ->
                Counter.builder("laurel.unlocks")
                    .description("Unlocks published")
                    .tag("achievement", id)
                    .register(registry));
  }
}
