package dev.laurel.cli.terminal;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** What every command shares: the layout of its help, and its terminal. It returns an exit code. */
@Command(sortOptions = false, footerHeading = "%nExamples:%n")
public abstract class Subcommand implements Callable<Integer> {
  /** Set after the arguments are parsed and before {@link #call}. */
  @SuppressWarnings("NullAway.Init")
  protected Terminal terminal;

  public final void attach(Terminal terminal) {
    this.terminal = terminal;
  }
}
