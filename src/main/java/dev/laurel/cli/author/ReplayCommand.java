package dev.laurel.cli.author;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.cli.options.FileOptions;
import dev.laurel.cli.options.OrderOption;
import dev.laurel.cli.options.PluginOption;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.StopSignal;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.cli.terminal.TerminalProgress;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.offline.replay.Replay;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.replay.Summary;
import dev.laurel.offline.replay.Tally;
import dev.laurel.offline.replay.TimeOrder;
import dev.laurel.offline.report.BalanceFigures;
import dev.laurel.offline.report.FinalProgress;
import dev.laurel.offline.report.ReportPage;
import dev.laurel.output.OutputColumns;
import dev.laurel.output.OutputFile;
import dev.laurel.output.Printer;
import dev.laurel.output.SummaryText;
import dev.laurel.verify.KafkaReplay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Fold files of events, and print the unlocks that they earn. No topic is touched.",
    footer = {
      "  laurel replay --catalog game.yaml events.jsonl",
      "  laurel replay --catalog game.yaml --order time --format csv logs/*.jsonl.gz",
      "  laurel replay --catalog game.yaml --report balance.html events.jsonl > /dev/null",
      "  laurel replay --catalog next.yaml --diff game.yaml events.jsonl",
      "  laurel replay --catalog football.yaml --type goal --null NA \\",
      "      --map player=scorer --map time=date goals.csv"
    })
public final class ReplayCommand extends Subcommand {
  private enum Via {
    MEMORY,
    KAFKA
  }

  private final Resources resources = Resources.ofThisProcess();
  private final long started = System.currentTimeMillis();

  @Option(
      names = "--catalog",
      required = true,
      paramLabel = "CATALOG",
      description = "A YAML or JSON file, or a folder of them.")
  private Path catalogPath = Path.of("");

  @Mixin private final PluginOption plugins = new PluginOption();
  @Mixin private final FormatOption format = new FormatOption();

  @Mixin private final OrderOption order = new OrderOption();

  @Option(names = "--progress", description = "Print everyone's final progress instead of unlocks.")
  private boolean progress;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write a page for balancing: who earns what, how soon, and who is stuck.")
  private @Nullable Path reportPath;

  @Option(
      names = "--diff",
      paramLabel = "OLD",
      description =
          "Instead of unlocks, what the catalog would change and newly pay after this one.")
  private @Nullable Path oldCatalog;

  @Option(
      names = "--via",
      paramLabel = "WAY",
      description = "memory (the default), or kafka for a scratch broker and the real pipeline.")
  private Via via = Via.MEMORY;

  @Mixin private final FileOptions fileOptions = new FileOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (via == Via.KAFKA && (progress || reportPath != null)) {
      throw Failure.usage("--progress and --report do not go with --via kafka. Leave that out.");
    }
    Catalog catalog = plugins.load(catalogPath);
    if (oldCatalog != null) {
      return diff(plugins.load(oldCatalog), catalog);
    }
    Summary summary;
    try (EventFiles files = fileOptions.open(terminal, catalog);
        OutputFile report =
            reportPath == null ? null : new OutputFile("--report", reportPath, ".html", ".htm");
        Replay replay = new Replay(catalog, started, resources);
        Printer<Unlock> printer =
            progress ? null : format.printer(terminal, OutputColumns.unlock())) {
      var tally =
          new Tally(catalog, fileOptions.layout(catalog), new ReplayPrinter(terminal, printer));
      foldInOrder(catalog, replay, files, tally);
      summary = tally.summary();
      if (progress) {
        try (var lines = format.printer(terminal, OutputColumns.progress())) {
          new FinalProgress(catalog).forEach(replay, resources, lines::print);
        }
      }
      if (report != null) {
        report.stream()
            .write(new ReportPage(BalanceFigures.of(catalog, replay)).html().getBytes(UTF_8));
        report.finish();
      }
    }
    terminal.say(SummaryText.of(summary, Duration.ofMillis(System.currentTimeMillis() - started)));
    if (reportPath != null) {
      terminal.say("Wrote " + reportPath + ".");
    }
    return summary.problems().isEmpty() ? ExitCode.FINE : ExitCode.BAD_ROWS;
  }

  private int diff(Catalog old, Catalog next) throws IOException, InterruptedException {
    if (progress || reportPath != null || via == Via.KAFKA) {
      throw Failure.usage("--progress, --report and --via kafka do not go with --diff.");
    }
    if (!fileOptions.streams().isEmpty()) {
      throw Failure.usage(
          "--diff reads the events twice, so it takes no stream. Save it to a file first.");
    }
    return new ReplayDiff(terminal, format, resources).show(old, next, this::replayFor);
  }

  private Summary replayFor(Catalog catalog, Tally.Listener listener, Consumer<Progress> atEnd)
      throws IOException, InterruptedException {
    try (EventFiles files = fileOptions.open(terminal, catalog);
        Replay replay = new Replay(catalog, started, resources)) {
      var tally = new Tally(catalog, fileOptions.layout(catalog), listener);
      foldInOrder(catalog, replay, files, tally);
      replay.survey(player -> player.progress().forEach(atEnd), atEnd);
      return tally.summary();
    }
  }

  private void foldInOrder(Catalog catalog, Replay replay, EventFiles files, Tally tally)
      throws IOException, InterruptedException {
    if (order.byTime()) {
      foldByTime(catalog, replay, files, tally);
    } else {
      try (var bar = TerminalProgress.ofBytes(terminal, "Replaying", files.size())) {
        fold(catalog, replay, watched(files, tally, bar), tally);
      }
    }
  }

  private void foldByTime(Catalog catalog, Replay replay, EventFiles files, Tally tally)
      throws IOException, InterruptedException {
    try (var sorted = new TimeOrder(resources)) {
      try (var bar = TerminalProgress.ofBytes(terminal, "Sorting", files.size())) {
        sorted.sort(watched(files, tally, bar), bad -> tally.problem(bad.where(), bad.problem()));
      }
      try (var bar = TerminalProgress.of(terminal, "Replaying", sorted.size())) {
        fold(catalog, replay, sorted.watchedBy(rows -> bar.stepBy(rows.size())), tally);
      }
    }
  }

  private static Rows watched(EventFiles files, Tally tally, TerminalProgress bar) {
    return files.watchedBy(
        rows -> {
          tally.read(rows);
          bar.stepTo(files.position());
        });
  }

  private void fold(Catalog catalog, Replay replay, Rows rows, Tally tally)
      throws IOException, InterruptedException {
    if (via == Via.KAFKA) {
      // Before the broker, so that an unreadable file is refused at once.
      List<Row> first = rows.next();
      Heap.require(terminal, true);
      StopSignal stop = terminal.stopSignal().listen();
      new KafkaReplay(catalog, plugins.measures(), terminal::say, stop::isRaised)
          .fold(first, rows, tally);
    } else {
      replay.fold(rows, tally);
    }
  }
}
