package dev.laurel.cli;

import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.history.replay.Tally;
import dev.laurel.output.Printer;
import dev.laurel.output.Text;
import java.util.EnumMap;
import java.util.Map;

/** Prints a replay's unlocks as its result, and its bad rows beside them. */
final class ReplayPrinter implements Tally.Listener {
  // More would scroll everything else away. A redirected stderr gets them all.
  private static final int MOST_ON_A_TERMINAL = 50;

  private final Terminal terminal;
  private final Printer<Unlock> unlocks;
  private final Map<Reason, Long> problems = new EnumMap<>(Reason.class);

  ReplayPrinter(Terminal terminal, Printer<Unlock> unlocks) {
    this.terminal = terminal;
    this.unlocks = unlocks;
  }

  @Override
  public void unlock(Unlock unlock) {
    unlocks.print(unlock);
  }

  @Override
  public void problem(String where, Problem problem) {
    Reason reason = problem.reason();
    long number = problems.merge(reason, 1L, Long::sum);
    if (number <= MOST_ON_A_TERMINAL || !terminal.interactive()) {
      String fate = reason.counts() ? "counted" : "rejected";
      terminal.say(
          Text.inert(
              where + ": " + fate + ", " + SummaryText.words(reason) + ": " + problem.detail()));
    } else if (number == MOST_ON_A_TERMINAL + 1) {
      terminal.say(
          "More rows like these (%s) are not shown. To list them all, add 2> problems.txt."
              .formatted(SummaryText.words(reason)));
    }
  }

  @Override
  public void flush() {
    unlocks.flush();
  }
}
