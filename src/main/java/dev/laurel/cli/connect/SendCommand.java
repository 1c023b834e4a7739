package dev.laurel.cli.connect;

import dev.laurel.admin.FoldWatcher;
import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.FileOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.options.LiveLog;
import dev.laurel.cli.options.ReadingOptions;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.cli.terminal.TerminalProgress;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.formats.EventFiles;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.kafka.SourceTopic;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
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
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel send --wait events.jsonl",
      "  laurel send --type goal --map player=scorer --map time=date goals.csv",
      "  laurel send --from-topic matches --map player=kafka.key --map time=ended_at",
      "  tail -F game.log | laurel send --bootstrap-server kafka:9092 -"
    })
public final class SendCommand implements Callable<Integer> {
  private final Terminal terminal;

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

  public SendCommand(Terminal terminal) {
    this.terminal = terminal;
  }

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
    try (var sending = new Sending(terminal, log, catalog, wait)) {
      if (wait) {
        sendAndWait(sending, catalog, log);
      } else {
        send(sending, catalog, log);
      }
      terminal.say(sending.summary());
      return sending.hadProblems() ? ExitCode.BAD_ROWS : ExitCode.FINE;
    }
  }

  private void send(Sending sending, Catalog catalog, LiveLog log) throws InterruptedException {
    if (source.given()) {
      var registry = SchemaRegistry.in(log.cluster());
      var bridge = new Bridge(terminal, sending, reading.layout(catalog.clock()), registry);
      try (SourceTopic topic = source.open(log)) {
        bridge.run(topic, wait || source.exits());
      }
      return;
    }
    FileOptions fileOptions = FileOptions.of(named, reading);
    List<String> regular = fileOptions.regularFiles();
    List<String> streams = fileOptions.streams();
    if (!regular.isEmpty()) {
      try (EventFiles files = fileOptions.open(terminal, catalog, regular)) {
        sending.sendImport(files, regular.stream().map(Path::of).toList(), alreadyPaid);
      }
    }
    if (!streams.isEmpty()) {
      try (EventFiles stream = fileOptions.open(terminal, catalog, streams)) {
        sending.sendLive(stream);
      }
    }
  }

  private void sendAndWait(Sending sending, Catalog catalog, LiveLog log)
      throws InterruptedException {
    try (var rejects = new LogReader(log.cluster(), log.topics().rejects());
        Admin admin = Admin.create(log.cluster())) {
      rejects.skipToEnd();
      send(sending, catalog, log);
      long sent = sending.sent();
      try (var bar = TerminalProgress.of(terminal, "Folding", sent)) {
        new FoldWatcher(admin, log.topics())
            .awaitFolded(
                sending.offsets(),
                FoldWatcher.WITHOUT_INSTANCE,
                left -> bar.stepTo(Math.max(0, sent - left)));
      }
      sending.reportRejects(rejects);
    }
  }
}
