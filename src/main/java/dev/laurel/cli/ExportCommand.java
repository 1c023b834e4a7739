package dev.laurel.cli;

import static dev.laurel.cli.SummaryText.count;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.history.export.EventExport;
import dev.laurel.history.export.EventExport.Counts;
import dev.laurel.history.log.LoggedEvents;
import dev.laurel.history.replay.Budget;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel export}. */
@Command(
    description = {
      "Write a game's admitted events to a file that replays to the same unlocks.",
      "The cluster is localhost:9092 unless you name another."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel export events --to events.jsonl",
      "  laurel export events --to events.jsonl.gz --bootstrap-server kafka:9092",
      "  laurel export events --to - | laurel replay --catalog next.yaml -"
    })
final class ExportCommand implements Callable<Integer> {
  private enum Kind {
    EVENTS
  }

  private static final String STANDARD_OUTPUT = "-";
  private static final int GZIP_BUFFER = 64 * 1024;

  private final Terminal terminal;

  @Parameters(paramLabel = "events", description = "What to export.")
  Kind kind = Kind.EVENTS;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "FILE",
      description = "A .jsonl or .jsonl.gz file, which is replaced; - for standard output.")
  private String to = "";

  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private final GameOption game = new GameOption();

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Counts counts = to.equals(STANDARD_OUTPUT) ? export(terminal.out()) : exportToFile();
    terminal.say(
        "Exported %s; left out %s and %s."
            .formatted(
                count(counts.events(), "event"),
                count(counts.resends(), "resend"),
                count(counts.rejects(), "reject")));
    return ExitCode.FINE;
  }

  private Counts exportToFile() throws IOException, InterruptedException {
    try (var file = new OutputFile("--to", Path.of(to), ".jsonl", ".jsonl.gz")) {
      Counts counts;
      try (OutputStream out =
          to.endsWith(".gz") ? new GZIPOutputStream(file.stream(), GZIP_BUFFER) : file.stream()) {
        counts = export(out);
      }
      file.finish();
      return counts;
    }
  }

  private Counts export(OutputStream out) throws IOException, InterruptedException {
    Map<String, Object> cluster = clusterOptions.connect();
    LiveLog log = LiveLog.of(cluster, game.find(cluster));
    try (LoggedEvents events = log.events(terminal);
        var bar = Progress.of(terminal, "Exporting", events.size())) {
      Catalog outline = Catalog.outline(log.catalog());
      return EventExport.write(outline, LiveLog.shownOn(bar, events), Budget.ofThisProcess(), out);
    }
  }
}
