package dev.laurel.benchmarks.streams;

import dev.laurel.benchmarks.peer.PeerDecoder;
import dev.laurel.benchmarks.peer.PeerSettings;
import dev.laurel.benchmarks.peer.PeerUnlocks;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Rule;
import dev.laurel.benchmarks.workload.Rules;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.WindowStore;

/**
 * The job that the Kafka Streams manual leads to: a cached RocksDB store keyed by player and
 * achievement, and a window store of ids, which is faster in memory than in RocksDB.
 */
public final class Textbook implements Processor<byte[], byte[], byte[], byte[]> {
  private static final String PROGRESS = "progress";
  private static final String IDS = "ids";
  private static final byte[] SEEN = {};

  private final PeerDecoder decoder = new PeerDecoder();
  private final Rules rules;
  private final PeerUnlocks unlocks;
  private ProcessorContext<byte[], byte[]> context;
  private KeyValueStore<String, Long> progress;
  private WindowStore<String, byte[]> ids;

  @SuppressWarnings("NullAway.Init") // Streams calls init first.
  private Textbook(Rules rules, PeerUnlocks unlocks) {
    this.rules = rules;
    this.unlocks = unlocks;
  }

  public static void main(String[] args) throws IOException {
    PeerSettings settings = PeerSettings.parse(args);
    var topics = new Topics(settings.game());
    var unlocks = new PeerUnlocks(settings.game());
    Rules rules = Rules.standard(settings.seed());
    StreamsPeer.run(
        new Topology()
            .addSource("events", topics.events())
            .addProcessor("fold", () -> new Textbook(rules, unlocks), "events")
            .addStateStore(
                Stores.keyValueStoreBuilder(
                        Stores.persistentKeyValueStore(PROGRESS), Serdes.String(), Serdes.Long())
                    .withCachingEnabled(),
                "fold")
            .addStateStore(
                Stores.windowStoreBuilder(
                    Stores.inMemoryWindowStore(
                        IDS, Events.RESEND_HORIZON, Duration.ofMillis(1), false),
                    Serdes.String(),
                    Serdes.ByteArray()),
                "fold")
            .addSink("unlocks", topics.unlocks(), "fold"),
        settings);
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    this.context = context;
    this.progress = context.getStateStore(PROGRESS);
    this.ids = context.getStateStore(IDS);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    GameEvent event = decoder.decode(record.value());
    if (ids.fetch(event.id(), event.time()) != null) {
      return;
    }
    ids.put(event.id(), SEEN, event.time());
    Rule.Unlocks publish =
        (cause, rule, tier, reached) ->
            context.forward(record.withValue(unlocks.encode(cause, rule, tier, reached)));
    for (Rule rule : rules.on(event.type())) {
      if (rule.matches(event)) {
        String key = event.player() + "/" + rule.number();
        Long stored = progress.get(key);
        long before = stored == null ? 0 : stored;
        long after = rule.fold(before, event, publish);
        if (after != before) {
          progress.put(key, after);
        }
      }
    }
  }
}
