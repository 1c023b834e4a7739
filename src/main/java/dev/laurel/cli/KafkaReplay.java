package dev.laurel.cli;

import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.history.file.Row;
import dev.laurel.history.file.Rows;
import dev.laurel.history.log.AvroForms;
import dev.laurel.history.log.LogReader;
import dev.laurel.history.replay.Tally;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.PipelineSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** {@code replay --via kafka}: rows through a scratch broker and the real pipeline. */
final class KafkaReplay {
  // Enough to spread the players; each one more is a store to open.
  private static final int PARTITIONS = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Terminal terminal;
  private final Catalog catalog;
  private final Map<String, CustomMeasure> plugins;
  private final Topics topics;
  private final KafkaFindings findings = new KafkaFindings();

  KafkaReplay(Terminal terminal, Catalog catalog, Map<String, CustomMeasure> plugins) {
    this.terminal = terminal;
    this.catalog = catalog;
    this.plugins = plugins;
    this.topics = new Topics(catalog.game());
  }

  /** Tells {@code tally} what the topics hold once everything is committed. */
  void fold(Rows rows, Tally tally) throws IOException, InterruptedException {
    // Before the broker, so that an unreadable file is refused at once.
    List<Row> first = rows.next();
    terminal.stopSignal().listen();
    try (var scratch = ScratchFolder.create("laurel-replay-")) {
      fold(first, rows, scratch.path());
    }
    findings.report(tally);
  }

  private void fold(List<Row> first, Rows rows, Path scratch) throws InterruptedException {
    try (var broker = EmbeddedBroker.start(scratch.resolve("kafka"), 0)) {
      Map<String, Object> cluster = broker.clientSettings();
      var settings =
          PipelineSettings.of(cluster, scratch.resolve("state"))
              .withPartitions(PARTITIONS)
              .withPlugins(plugins);
      try (var pipeline = Pipeline.start(catalog, settings, terminal::say, findings);
          Admin admin = Admin.create(cluster)) {
        SentOffsets sent = send(first, rows, cluster);
        pipeline.awaitReady();
        new Folding(admin, topics)
            .awaitFolded(
                sent,
                PATIENCE,
                left -> {
                  pipeline.check();
                  checkStop();
                });
      }
      read(cluster, topics.rejects(), findings::reject);
      read(cluster, topics.unlocks(), findings::unlock);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the failure.
  private SentOffsets send(List<Row> first, Rows rows, Map<String, Object> cluster) {
    var settings = new HashMap<>(cluster);
    settings.put("batch.size", 256 * 1024);
    settings.put("enable.metrics.push", false);
    var bytes = new ByteArraySerializer();
    var sent = new SentOffsets();
    var failure = new AtomicReference<@Nullable Exception>();
    Callback acknowledged =
        (place, exception) -> {
          if (exception == null) {
            sent.add(place.partition(), place.offset());
          } else {
            failure.set(exception);
          }
        };
    try (var producer = new KafkaProducer<>(settings, bytes, bytes)) {
      long count = 0;
      for (List<Row> batch = first; !batch.isEmpty(); batch = rows.next()) {
        checkStop();
        for (Row row : batch) {
          var origin = new RowOrigin(count++, row.where());
          if (row instanceof Row.Good good) {
            producer.send(record(good, origin), acknowledged);
          } else {
            findings.problem(origin, ((Row.Bad) row).problem());
          }
        }
      }
    }
    if (failure.get() != null) {
      throw new KafkaException(failure.get());
    }
    return sent;
  }

  private ProducerRecord<byte[], byte[]> record(Row.Good row, RowOrigin origin) {
    byte[] key = Topics.key(row.event().player());
    return new ProducerRecord<>(
        topics.events(), null, key, AvroForms.encode(row.event()), List.of(origin.header()));
  }

  private void checkStop() {
    if (terminal.stopSignal().isRaised()) {
      throw Failure.failed("The replay was stopped.");
    }
  }

  private static void read(Map<String, Object> cluster, String topic, Consumer<byte[]> visitor) {
    try (var reader = new LogReader(cluster, topic)) {
      reader.readToEnd(record -> visitor.accept(record.value()));
    }
  }
}
