package dev.laurel.cli;

/** What a command returns. */
final class ExitCode {
  static final int FINE = 0;
  static final int FAILED = 1;

  /** The command line or the catalog is wrong, and nothing was done. */
  static final int USAGE = 2;

  /** The command finished, and reported bad rows. */
  static final int BAD_ROWS = 3;

  private ExitCode() {}
}
