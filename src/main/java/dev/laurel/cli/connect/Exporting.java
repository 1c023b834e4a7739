package dev.laurel.cli.connect;

import static dev.laurel.cli.terminal.SummaryText.count;

import dev.laurel.cli.options.LiveLog;
import dev.laurel.cli.terminal.StopSignal;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.cli.terminal.TerminalProgress;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.formats.FileFormat;
import dev.laurel.formats.RowWriter;
import dev.laurel.formats.row.RowSchema;
import dev.laurel.log.kafka.LogId;
import dev.laurel.log.kafka.OffsetRange;
import dev.laurel.offline.export.AdmittedEvents;
import dev.laurel.offline.export.EventShape;
import dev.laurel.offline.export.ExportFolder;
import dev.laurel.offline.export.ExportSource;
import dev.laurel.offline.export.FolderExport;
import dev.laurel.offline.export.LeftOut;
import dev.laurel.offline.export.PublishedUnlocks;
import dev.laurel.offline.export.TopicExport;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.report.FinalProgress;
import dev.laurel.offline.snapshot.Snapshot;
import dev.laurel.output.ColumnSchema;
import dev.laurel.output.OutputColumn;
import dev.laurel.output.OutputColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes one kind of row from a live game to its target. Each method returns what to tell. */
record Exporting(Terminal terminal, LiveLog log) {
  String events(ExportTarget target) throws IOException {
    Catalog outline = Catalog.outline(log.catalog());
    var leftOut = new LeftOut();
    String done;
    try (var bar = TerminalProgress.of(terminal, "Exporting", size(log.topics().events()))) {
      done =
          export(
              "event",
              log.topics().events(),
              target,
              format -> new EventShape(outline.events(), format),
              () ->
                  new AdmittedEvents(
                      log.events(terminal), Resources.ofThisProcess(), leftOut, bar::stepTo));
    }
    return target instanceof ExportTarget.Single
        ? "%s; left out %s and %s"
            .formatted(done, count(leftOut.resends(), "resend"), count(leftOut.rejects(), "reject"))
        : done;
  }

  private long size(String topic) {
    return terminal.interactive()
        ? OffsetRange.of(log.cluster(), topic).stream()
            .mapToLong(span -> span.end() - span.start())
            .sum()
        : -1;
  }

  String unlocks(ExportTarget target) throws IOException {
    var columns = new ArrayList<>(OutputColumns.unlock());
    columns.add(OutputColumn.of("source", Unlock::source));
    return export(
        "unlock",
        log.topics().unlocks(),
        target,
        format -> new ColumnSchema<>("Unlock", columns),
        () -> new PublishedUnlocks(log.cluster(), log.topics()));
  }

  String progress(ExportTarget.Single target, Map<String, CustomMeasure> plugins)
      throws IOException {
    Resources budget = Resources.ofThisProcess();
    try (var bar = TerminalProgress.of(terminal, "Exporting", 100);
        var snapshot =
            new Snapshot(
                log.cluster(),
                log.topics(),
                plugins,
                budget.scratch(),
                done -> bar.stepTo((long) (100 * done)))) {
      var sorted = new FinalProgress(snapshot.catalog());
      long rows =
          write(
              target,
              new ColumnSchema<>("Progress", OutputColumns.progress()),
              writer -> sorted.forEach(add -> survey(snapshot, add), budget, writer::write));
      return count(rows, "row") + " of progress";
    }
  }

  /** As in a replay, ordered achievements stand as at the newest event. */
  private static void survey(Snapshot snapshot, Consumer<dev.laurel.engine.fold.Progress> add) {
    var newest = new LongAccumulator(Math::max, Long.MIN_VALUE);
    snapshot.forEachPlayer(
        player -> {
          if (player.events() > 0) {
            newest.accumulate(player.lastTime());
          }
          player.progress().forEach(add);
        });
    snapshot.forEachOrdered(newest.get(), add);
  }

  String topic(String name, boolean follow) {
    // Only for its warning about a log that has lost its start.
    log.events(terminal).close();
    StopSignal stop = terminal.stopSignal().listen();
    try (var export = new TopicExport(log.cluster(), log.topics(), log.commands(), name)) {
      Runnable caughtUp =
          () -> {
            if (follow) {
              terminal.result("following %s into %s".formatted(log.topics().events(), name));
            }
          };
      long sent = export.run(Resources.ofThisProcess(), follow, caughtUp, stop::isRaised);
      return "%s to %s".formatted(count(sent, "new event"), name);
    }
  }

  private <T> String export(
      String noun,
      String topic,
      ExportTarget target,
      Function<FileFormat, RowSchema<T>> shapes,
      Supplier<ExportSource<T>> rows)
      throws IOException {
    if (target instanceof ExportTarget.Folder folder) {
      return toFolder(noun, topic, folder, shapes, rows);
    }
    var single = (ExportTarget.Single) target;
    long written =
        write(
            single,
            shapes.apply(single.format()),
            writer -> {
              try (ExportSource<T> source = rows.get()) {
                source.drainTo(item -> writer.write(item.row()));
              }
            });
    return count(written, noun);
  }

  private <T> long write(
      ExportTarget.Single target, RowSchema<T> shape, Consumer<RowWriter<T>> rows)
      throws IOException {
    return target.write(
        terminal,
        out -> {
          var writer = new RowWriter<>(target.format(), shape, out);
          rows.accept(writer);
          return writer.finish();
        });
  }

  private <T> String toFolder(
      String noun,
      String topic,
      ExportTarget.Folder target,
      Function<FileFormat, RowSchema<T>> shapes,
      Supplier<ExportSource<T>> rows)
      throws IOException {
    String what =
        "%ss of %s (log %s)".formatted(noun, log.topics().game(), LogId.of(log.cluster(), topic));
    terminal.writesTo(target.path());
    try (var folder = new ExportFolder(target.path(), what, target.format())) {
      FolderExport.Report report =
          new FolderExport<>(folder, shapes.apply(folder.format()), FolderExport.ROWS_IN_A_FILE)
              .run(rows);
      if (report.unchecked()) {
        terminal.say(
            "The topic has lost its start, so earlier files stay as they are, erased players included.");
      }
      String added =
          "%s in %s".formatted(count(report.rows(), "new " + noun), count(report.added(), "file"));
      return report.rewritten() == 0
          ? added
          : "%s, and wrote %s again for what has been erased or imported since"
              .formatted(added, count(report.rewritten(), "earlier file"));
    }
  }
}
