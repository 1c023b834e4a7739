package dev.laurel.cli.connect;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.LiveLog;
import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.FileOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.options.ReadingOptions;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.ProblemPrinter;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.cli.terminal.TerminalProgress;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.formats.EventFiles;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.SourceTopic;
import dev.laurel.log.send.EventWriter;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import dev.laurel.transfer.EventUploader;
import dev.laurel.transfer.TopicBridge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel send}. */
@CommandLine.Command(
    description = {
      "Send files of events, a stream or another topic to a running game.",
      "Files are history, and races take their events by their own times; a stream is live."
          + " Sending a file again is safe: each event counts once. The cluster is localhost:9092"
          + " unless you name another."
    },
    footer = {
      "  laurel send --wait events.jsonl",
      "  laurel send --type goal --map player=scorer --map time=date goals.csv",
      "  laurel send --from-topic matches --map player=kafka.key --map time=ended_at",
      "  tail -F game.log | laurel send --bootstrap-server kafka:9092 -"
    })
public final class SendCommand extends Subcommand {

  @Option(
      names = "--wait",
      description =
          "Return once the events are folded and their races settled, and report its rejects.")
  private boolean wait;

  @Option(
      names = "--already-paid",
      description = "Record what the files earn as held, without publishing it.")
  private boolean alreadyPaid;

  @Parameters(paramLabel = "FILE", description = FileOptions.FORMATS)
  private List<String> named = new ArrayList<>();

  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private SourceOptions source = new SourceOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private GameOption game = new GameOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    source.check(!named.isEmpty());
    if (alreadyPaid && (source.given() || !FileOptions.of(named, reading).streams().isEmpty())) {
      throw Failure.usage(
          "--already-paid takes only files, since a stream is live play. Save it to a file first.");
    }
    Map<String, Object> cluster = clusterOptions.connect();
    Topics topics = game.find(cluster);
    LiveLog log = LiveLog.of(cluster, topics);
    Catalog catalog = Catalog.outline(log.catalog());
    try (var uploader =
        new EventUploader(log, catalog, wait, terminal::say, new ProblemPrinter(terminal)::print)) {
      if (wait) {
        sendAndWait(uploader, catalog, log);
      } else {
        send(uploader, catalog, log);
      }
      terminal.say(uploader.summary());
      return uploader.hadProblems() ? ExitCode.BAD_ROWS : ExitCode.FINE;
    } catch (EventWriter.NotStored failure) {
      throw Failure.failed(
          "Not every event was stored. Sending them all again is safe. "
              + Failure.of(Objects.requireNonNull(failure.getCause())).getMessage());
    }
  }

  private void send(EventUploader uploader, Catalog catalog, LiveLog log)
      throws InterruptedException {
    if (source.given()) {
      var registry = SchemaRegistry.in(log.cluster());
      var bridge =
          new TopicBridge(uploader, reading.layout(catalog.clock()), registry, terminal::say);
      try (SourceTopic topic = source.open(log)) {
        Heap.watch(terminal);
        bridge.run(topic, wait || source.exits(), terminal.stopSignal().listen()::isRaised);
      }
      return;
    }
    FileOptions fileOptions = FileOptions.of(named, reading);
    List<String> regular = fileOptions.regularFiles();
    List<String> streams = fileOptions.streams();
    if (!regular.isEmpty()) {
      try (EventFiles files = fileOptions.open(terminal, catalog, regular);
          var bar = TerminalProgress.ofBytes(terminal, "Sending", files.size())) {
        uploader.sendImport(
            files.watchedBy(rows -> bar.stepTo(files.position())),
            regular.stream().map(Path::of).toList(),
            alreadyPaid);
      }
    }
    if (!streams.isEmpty()) {
      try (EventFiles stream = fileOptions.open(terminal, catalog, streams);
          var bar = TerminalProgress.ofBytes(terminal, "Sending", stream.size())) {
        uploader.sendLive(stream.watchedBy(rows -> bar.stepTo(stream.position())));
      }
    }
  }

  private void sendAndWait(EventUploader uploader, Catalog catalog, LiveLog log)
      throws InterruptedException {
    try (var rejects = new LogReader(log.cluster(), log.topics().rejects());
        Admin admin = Admin.create(log.cluster())) {
      rejects.skipToEnd();
      send(uploader, catalog, log);
      long sent = uploader.sent();
      try (var bar = TerminalProgress.of(terminal, "Folding", sent)) {
        new FoldWatcher(admin, log.topics())
            .awaitFolded(
                uploader.offsets(),
                FoldWatcher.WITHOUT_INSTANCE,
                left -> bar.stepTo(Math.max(0, sent - left)));
      }
      uploader.reportRejects(rejects);
    }
  }
}
