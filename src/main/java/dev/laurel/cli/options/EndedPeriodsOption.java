package dev.laurel.cli.options;

import picocli.CommandLine.Option;

/** {@code --ended-periods}, for a deploy and for its forecasts. */
public final class EndedPeriodsOption {
  @Option(
      names = "--ended-periods",
      description =
          "Pay new and changed dailies, weeklies and ranks for periods that are over too.")
  private boolean given;

  public boolean given() {
    return given;
  }
}
