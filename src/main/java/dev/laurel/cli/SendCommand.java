package dev.laurel.cli;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.history.file.EventFiles;
import dev.laurel.history.log.LogReader;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel send}. */
@CommandLine.Command(
    description = {
      "Send files of events, or a stream, to a running game.",
      "Sending a file again is safe: each event counts once. The cluster is localhost:9092 unless"
          + " you name another."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel send --wait events.jsonl",
      "  laurel send --type goal --map player=scorer --map time=date goals.csv",
      "  tail -F game.log | laurel send --bootstrap-server kafka:9092 -"
    })
final class SendCommand implements Callable<Integer> {
  // Long enough for an instance to restart.
  private static final Duration WITHOUT_INSTANCE = Duration.ofSeconds(20);

  private final Terminal terminal;

  @Option(
      names = "--wait",
      description = "Return once the pipeline has folded the events, and report its rejects.")
  private boolean wait;

  @Mixin private FileOptions fileOptions = new FileOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private GameOption game = new GameOption();

  SendCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, Object> cluster = clusterOptions.connect();
    Topics topics = game.find(cluster);
    Catalog catalog = Catalog.outline(LiveLog.of(cluster, topics).catalog());
    var sending = new Sending(terminal, cluster, topics, catalog);
    try (EventFiles files = fileOptions.open(terminal, catalog)) {
      if (wait) {
        sendAndWait(sending, files, cluster, topics);
      } else {
        sending.send(files, sent -> {});
      }
    }
    terminal.say(sending.summary());
    return sending.hadProblems() ? ExitCode.BAD_ROWS : ExitCode.FINE;
  }

  private void sendAndWait(
      Sending sending, EventFiles files, Map<String, Object> cluster, Topics topics)
      throws InterruptedException {
    try (var rejects = new LogReader(cluster, topics.rejects());
        Admin admin = Admin.create(cluster)) {
      rejects.skipToEnd();
      var offsets = new SentOffsets();
      long sent = sending.send(files, stored -> offsets.add(stored.partition(), stored.offset()));
      try (var bar = Progress.of(terminal, "Folding", sent)) {
        new Folding(admin, topics)
            .awaitFolded(offsets, WITHOUT_INSTANCE, left -> bar.stepTo(Math.max(0, sent - left)));
      }
      sending.reportRejects(rejects, offsets);
    }
  }
}
