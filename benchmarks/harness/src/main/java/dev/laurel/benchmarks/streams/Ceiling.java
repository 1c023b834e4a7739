package dev.laurel.benchmarks.streams;

import dev.laurel.benchmarks.peer.PeerDecoder;
import dev.laurel.benchmarks.peer.PeerSettings;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Decodes each event and does nothing else: the most that any Kafka Streams job can do. */
public final class Ceiling implements Processor<byte[], byte[], Void, Void> {
  private final PeerDecoder decoder = new PeerDecoder();

  @SuppressWarnings("UnusedVariable") // Kept so that the compiler cannot drop the decoding.
  private @Nullable GameEvent latest;

  public static void main(String[] args) throws IOException {
    PeerSettings settings = PeerSettings.parse(args);
    StreamsPeer.run(
        new Topology()
            .addSource("events", new Topics(settings.game()).events())
            .addProcessor("decode", Ceiling::new, "events"),
        settings);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    latest = decoder.decode(record.value());
  }
}
