package dev.laurel.cli.author;

import dev.laurel.cli.terminal.ProblemPrinter;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.offline.replay.Tally;
import dev.laurel.output.Printer;
import org.jspecify.annotations.Nullable;

/** Prints a replay's unlocks as its result, and its bad rows beside them. */
final class ReplayPrinter implements Tally.Listener {
  private final @Nullable Printer<Unlock> unlocks;
  private final ProblemPrinter problems;

  /** Without a printer it leaves the unlocks out. */
  ReplayPrinter(Terminal terminal, @Nullable Printer<Unlock> unlocks) {
    this.problems = new ProblemPrinter(terminal);
    this.unlocks = unlocks;
  }

  @Override
  public void unlock(Unlock unlock) {
    if (unlocks != null) {
      unlocks.print(unlock);
    }
  }

  @Override
  public void problem(String where, Problem problem) {
    problems.print(where, problem);
  }

  @Override
  public void flush() {
    if (unlocks != null) {
      unlocks.flush();
    }
  }
}
