package dev.laurel.cli.terminal;

import dev.laurel.engine.Enums;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.output.TerminalText;
import java.util.EnumMap;
import java.util.Map;

/** Reports bad rows on stderr, one a line. */
public final class ProblemPrinter {
  // More would scroll everything else away. A redirected stderr gets them all.
  private static final int MOST_ON_A_TERMINAL = 50;

  private final Terminal terminal;
  private final Map<Reason, Long> problems = new EnumMap<>(Reason.class);

  public ProblemPrinter(Terminal terminal) {
    this.terminal = terminal;
  }

  public void print(String where, Problem problem) {
    Reason reason = problem.reason();
    long number = problems.merge(reason, 1L, Long::sum);
    if (number <= MOST_ON_A_TERMINAL || !terminal.interactive()) {
      String fate = reason.counts() ? "counted" : "rejected";
      terminal.say(
          TerminalText.inert(
              where + ": " + fate + ", " + Enums.words(reason) + ": " + problem.detail()));
    } else if (number == MOST_ON_A_TERMINAL + 1) {
      terminal.say(
          "More rows like these (%s) are not shown. To list them all, add 2> problems.txt."
              .formatted(Enums.words(reason)));
    }
  }
}
