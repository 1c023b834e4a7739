package dev.laurel.cli.connect;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.admin.LiveLog;
import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.FileOptions;
import dev.laurel.cli.options.FileRows;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.options.OrderOption;
import dev.laurel.cli.options.ReadingOptions;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.ProblemPrinter;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.cli.terminal.TerminalProgress;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.formats.input.Input;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.SourceTopic;
import dev.laurel.log.send.EventWriter;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import dev.laurel.transfer.EventUploader;
import dev.laurel.transfer.TopicBridge;
import java.io.IOException;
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

  @Mixin private OrderOption order = new OrderOption();
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private SourceOptions source = new SourceOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private GameOption game = new GameOption();

  private final List<String> notes = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    source.check(!named.isEmpty());
    FileOptions files = FileOptions.of(named, reading, order);
    boolean live = source.given() || files.hasStream(terminal);
    if ((alreadyPaid || order.byTime()) && live) {
      throw Failure.usage(
          (alreadyPaid ? "--already-paid" : "--order time")
              + " takes only files, since a stream is live play. Save it to a file first.");
    }
    Map<String, Object> cluster = clusterOptions.connect();
    Topics topics = game.find(cluster);
    LiveLog log = LiveLog.of(cluster, topics);
    Catalog catalog = Catalog.outline(log.catalog());
    try (var uploader =
        new EventUploader(log, catalog, wait, terminal::say, new ProblemPrinter(terminal)::print)) {
      if (wait) {
        sendAndWait(uploader, files, catalog, log);
      } else {
        send(uploader, files, catalog, log);
      }
      terminal.say(uploader.summary());
      notes.forEach(terminal::say);
      return uploader.hadProblems() ? ExitCode.BAD_ROWS : ExitCode.FINE;
    } catch (EventWriter.NotStored failure) {
      throw Failure.failed(
          "Not every event was stored. Sending them all again is safe. "
              + Failure.of(Objects.requireNonNull(failure.getCause())).getMessage());
    }
  }

  private void send(EventUploader uploader, FileOptions files, Catalog catalog, LiveLog log)
      throws InterruptedException {
    if (source.given()) {
      var registry = SchemaRegistry.in(log.cluster());
      var bridge = new TopicBridge(uploader, files.layout(catalog), registry, terminal::say);
      try (SourceTopic topic = source.open(log)) {
        Heap.watch(terminal);
        bridge.run(topic, wait || source.exits(), terminal.stopSignal().listen()::isRaised);
      }
      return;
    }
    List<Input> regular = files.inputs(terminal).stream().filter(Input::isFile).toList();
    List<Input> streams = files.inputs(terminal).stream().filter(input -> !input.isFile()).toList();
    if (!regular.isEmpty()) {
      try (FileRows rows = files.open(terminal, catalog, "Sending", regular, uploader::asRead)) {
        uploader.sendImport(rows, regular, alreadyPaid);
        notes.addAll(rows.notes());
      }
    }
    if (!streams.isEmpty()) {
      try (FileRows rows = files.open(terminal, catalog, "Sending", streams, uploader::asRead)) {
        uploader.sendLive(rows);
        rows.notes().forEach(note -> notes.add(regular.isEmpty() ? note : "Stream: " + note));
      }
    }
  }

  private void sendAndWait(EventUploader uploader, FileOptions files, Catalog catalog, LiveLog log)
      throws InterruptedException {
    try (var rejects = new LogReader(log.cluster(), log.topics().rejects());
        Admin admin = Admin.create(log.cluster())) {
      rejects.skipToEnd();
      send(uploader, files, catalog, log);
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
