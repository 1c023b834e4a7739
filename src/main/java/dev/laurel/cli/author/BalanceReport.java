package dev.laurel.cli.author;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EndlessTwins;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.offline.replay.Replay;
import dev.laurel.offline.replay.Tally;
import dev.laurel.offline.report.BalanceFigures;
import dev.laurel.offline.report.Peaks;
import dev.laurel.offline.report.ReportPage;
import java.io.IOException;
import java.util.Map;

/**
 * {@code replay --report}. It folds the files once more, to see how far players go past targets.
 */
final class BalanceReport implements Tally.Listener, AutoCloseable {
  private final Catalog catalog;
  private final FinishedReplay.Runner runner;
  private Peaks peaks;

  BalanceReport(Catalog catalog, FinishedReplay.Runner runner) {
    this.catalog = catalog;
    this.runner = runner;
    peaks = new Peaks(catalog, runner.resources());
  }

  String html(FinishedReplay first, Map<String, CustomMeasure> plugins) throws IOException {
    if (!runner.files().hasStream(runner.terminal())) {
      try (FinishedReplay second =
          runner.run(EndlessTwins.addedTo(catalog, plugins), this, this::watch)) {
        peaks.survey(second.replay());
      }
    }
    return new ReportPage(
            BalanceFigures.of(catalog, first.replay(), peaks), first.summary().problems())
        .html();
  }

  private void watch(Replay replay) {
    peaks.close();
    peaks = new Peaks(catalog, runner.resources());
    peaks.watch(replay);
  }

  @Override
  public void unlock(Unlock toldByTheFirst) {}

  @Override
  public void problem(String where, Problem toldByTheFirst) {}

  @Override
  public void close() {
    peaks.close();
  }
}
