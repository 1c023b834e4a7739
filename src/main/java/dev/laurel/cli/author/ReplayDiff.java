package dev.laurel.cli.author;

import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.PlanPrinter;
import dev.laurel.cli.terminal.ProblemPrinter;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.change.Deployed;
import dev.laurel.engine.change.Difference;
import dev.laurel.engine.change.Refusal;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.offline.replay.NewUnlocks;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.replay.Summary;
import dev.laurel.offline.replay.Tally;
import dev.laurel.offline.report.Gains;
import java.io.IOException;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** {@code replay --diff}: the plan of a deploy, with files in place of the log. */
record ReplayDiff(Terminal terminal, FormatOption format, Resources resources) {
  /** Folds all the files by a catalog. */
  interface Replayer {
    Summary replay(Catalog catalog, Tally.Listener listener, Consumer<Progress> atEnd)
        throws IOException, InterruptedException;
  }

  private record Heard(Consumer<Unlock> unlocks, BiConsumer<String, Problem> problems)
      implements Tally.Listener {
    @Override
    public void unlock(Unlock unlock) {
      unlocks.accept(unlock);
    }

    @Override
    public void problem(String where, Problem problem) {
      problems.accept(where, problem);
    }
  }

  int show(Catalog old, Catalog next, Replayer files) throws IOException, InterruptedException {
    Difference difference = new Deployed(old).compare(next, Refolds.CHANGED);
    var printer = new PlanPrinter(terminal, format);
    if (!difference.refusals().isEmpty()) {
      printer.print(difference.changes(), null);
      throw Refusal.of(difference.refusals());
    }
    Set<String> refolded = Set.copyOf(difference.next().refolded());
    try (var fresh = new NewUnlocks(resources);
        var gains = new Gains(resources)) {
      files.replay(
          old,
          new Heard(only(refolded, fresh::earlier), (where, problem) -> {}),
          Progress.only(refolded, gains::before));
      Summary summary =
          files.replay(
              next,
              new Heard(only(refolded, fresh::later), new ProblemPrinter(terminal)::print),
              Progress.only(refolded, gains::after));
      fresh.forEach(gains::add);
      printer.print(difference.changes(), gains.forecast());
      return summary.problems().isEmpty() ? ExitCode.FINE : ExitCode.BAD_ROWS;
    }
  }

  private static Consumer<Unlock> only(Set<String> achievements, Consumer<Unlock> visitor) {
    return unlock -> {
      if (achievements.contains(unlock.achievement())) {
        visitor.accept(unlock);
      }
    };
  }
}
