package dev.laurel.cli.terminal;

/** What a command returns. */
public final class ExitCode {
  public static final int FINE = 0;
  public static final int FAILED = 1;

  /** The command line or the catalog is wrong, and nothing was done. */
  public static final int USAGE = 2;

  /** The command finished, and reported bad rows. */
  public static final int BAD_ROWS = 3;

  private ExitCode() {}
}
