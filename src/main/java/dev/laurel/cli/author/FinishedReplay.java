package dev.laurel.cli.author;

import dev.laurel.cli.options.FileOptions;
import dev.laurel.cli.options.FileRows;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.offline.replay.HeldResults;
import dev.laurel.offline.replay.ReorderWindow;
import dev.laurel.offline.replay.Replay;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.replay.Summary;
import dev.laurel.offline.replay.Tally;
import java.util.List;
import java.util.function.Consumer;

/**
 * Files that have been folded in this process.
 *
 * @param notes about the files, ready to print
 */
record FinishedReplay(Replay replay, Summary summary, List<String> notes) implements AutoCloseable {
  /** Folds a command's files, as often as it is asked. */
  record Runner(Terminal terminal, FileOptions files, long present, Resources resources) {
    /**
     * Most logs are nearly in time order, and so need no sort. That is tried first, and what it
     * finds is told only once it has reached the end.
     */
    FinishedReplay run(Catalog catalog, Tally.Listener listener) {
      return run(catalog, listener, replay -> {});
    }

    /**
     * {@code prepare} gets each replay before it folds, and so a second if the first is given up.
     */
    FinishedReplay run(Catalog catalog, Tally.Listener listener, Consumer<Replay> prepare) {
      if (files.mayBeNearlySorted(terminal)) {
        try (var held = new HeldResults(resources)) {
          FinishedReplay done =
              fold(catalog, files.openNearlySorted(terminal, catalog, TASK), held, prepare);
          held.passTo(listener);
          return done;
        } catch (ReorderWindow.TooUnsorted unsorted) {
          // Sorted in full below.
        }
      }
      return fold(catalog, files.open(terminal, catalog, TASK), listener, prepare);
    }

    private FinishedReplay fold(
        Catalog catalog, FileRows rows, Tally.Listener listener, Consumer<Replay> prepare) {
      var replay = new Replay(catalog, present, resources);
      try (rows) {
        prepare.accept(replay);
        var tally = new Tally(catalog, files.layout(catalog), listener);
        replay.fold(rows.watchedBy(tally::read), tally);
        return new FinishedReplay(replay, tally.summary(), rows.notes());
      } catch (RuntimeException | Error failure) {
        replay.close();
        throw failure;
      }
    }
  }

  static final String TASK = "Replaying";

  @Override
  public void close() {
    replay.close();
  }
}
