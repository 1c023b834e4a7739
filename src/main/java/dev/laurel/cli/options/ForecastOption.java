package dev.laurel.cli.options;

import picocli.CommandLine.Option;

/** {@code --no-forecast}, for a command that shows a plan. */
public final class ForecastOption {
  @Option(
      names = "--no-forecast",
      description = "List the changes without folding the log to see what they would pay.")
  private boolean skipped;

  public boolean wanted() {
    return !skipped;
  }
}
