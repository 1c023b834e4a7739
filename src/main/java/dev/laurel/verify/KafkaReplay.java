package dev.laurel.verify;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.SentOffsets;
import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.broker.ScratchFolder;
import dev.laurel.engine.LaurelException;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.send.EventWriter;
import dev.laurel.log.send.Import;
import dev.laurel.offline.replay.Tally;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;

/** {@code replay --via kafka}: rows through a scratch broker and the real pipeline. */
public final class KafkaReplay {
  // Enough to spread the players; each one more is a store to open.
  private static final int PARTITIONS = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Consumer<String> remarks;
  private final BooleanSupplier stopped;
  private final Catalog catalog;
  private final Map<String, CustomMeasure> plugins;
  private final Topics topics;
  private final KafkaFindings findings = new KafkaFindings();

  public KafkaReplay(
      Catalog catalog,
      Map<String, CustomMeasure> plugins,
      Consumer<String> remarks,
      BooleanSupplier stopped) {
    this.remarks = remarks;
    this.stopped = stopped;
    this.catalog = catalog;
    this.plugins = plugins;
    this.topics = new Topics(catalog.game());
  }

  /** Tells {@code tally} what the topics hold once everything is committed. */
  public void fold(List<Row> first, Rows rows, Tally tally)
      throws IOException, InterruptedException {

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
      try (var pipeline = Pipeline.start(catalog, settings, remarks, findings);
          Admin admin = Admin.create(cluster)) {
        SentOffsets sent = send(first, rows, cluster);
        pipeline.awaitReady();
        new FoldWatcher(admin, topics)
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

  /** As one import, so that every row keeps its own time. */
  private SentOffsets send(List<Row> first, Rows rows, Map<String, Object> cluster) {
    var sent = new SentOffsets();
    try (var commands = new CommandLog(cluster, topics);
        var writer = new EventWriter(cluster, topics, PARTITIONS, sent::add)) {
      var imported = new Import(commands, writer, "replay", false, System::currentTimeMillis);
      long count = 0;
      for (List<Row> batch = first; !batch.isEmpty(); batch = rows.next()) {
        checkStop();
        for (Row row : batch) {
          var origin = new RowOrigin(count++, row.where());
          if (row instanceof Row.Good good) {
            writer.send(good.event(), List.of(origin.header(), imported.mark()));
          } else {
            findings.problem(origin, ((Row.Bad) row).problem());
          }
        }
      }
      imported.end();
    }
    return sent;
  }

  private void checkStop() {
    if (stopped.getAsBoolean()) {
      throw LaurelException.failed("The replay was stopped.");
    }
  }

  private static void read(Map<String, Object> cluster, String topic, Consumer<byte[]> visitor) {
    try (var reader = new LogReader(cluster, topic)) {
      reader.readToEnd(record -> visitor.accept(record.value()));
    }
  }
}
