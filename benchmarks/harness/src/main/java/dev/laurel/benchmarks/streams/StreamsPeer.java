package dev.laurel.benchmarks.streams;

import dev.laurel.benchmarks.peer.PeerSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** Runs a topology exactly once, tuned for throughput, until standard input ends. */
final class StreamsPeer {
  private StreamsPeer() {}

  static void run(Topology topology, PeerSettings settings) throws IOException {
    Map<String, String> config = new HashMap<>();
    config.put("application.id", settings.group());
    config.put("bootstrap.servers", settings.bootstrap());
    config.put("state.dir", settings.folder());
    config.put("processing.guarantee", StreamsConfig.EXACTLY_ONCE_V2);
    config.put("commit.interval.ms", Long.toString(settings.commitMillis()));
    config.put("num.stream.threads", Integer.toString(settings.threads()));
    config.put("default.key.serde", Serdes.ByteArraySerde.class.getName());
    config.put("default.value.serde", Serdes.ByteArraySerde.class.getName());
    config.put("statestore.cache.max.bytes", Integer.toString(256 << 20));
    config.put("buffered.records.per.partition", "100000");
    config.put("consumer.max.poll.records", "20000");
    config.put("consumer.fetch.max.wait.ms", "100");
    config.put("receive.buffer.bytes", "-1");
    config.put("send.buffer.bytes", "-1");
    config.put("retry.backoff.ms", "10");
    config.put("poll.ms", "20");
    config.put("producer.batch.size", Integer.toString(256 << 10));
    config.put("producer.compression.type", "lz4");
    try (var streams =
        new KafkaStreams(topology, new StreamsConfig(PeerSettings.overridden(config)))) {
      streams.setUncaughtExceptionHandler(
          failure -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
          });
      streams.start();
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
