package dev.laurel.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.output.NamedOutput;
import dev.laurel.output.TerminalText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A command's surroundings: results go to {@code out}, and all else to {@code err}. */
public final class Terminal {
  private static final String CLEAR_LINE = "\r\033[K";

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean interactive;
  private final StopSignal stopSignal = new StopSignal();
  private boolean ownsProcess;
  private @Nullable Path folder;

  /**
   * @param interactive whether a person is watching {@code err}, so that bars can be drawn on it
   */
  public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.interactive = interactive;
  }

  public static Terminal ofProcess() {
    // System.out would hide a full disk or a closed pipe. Java cannot tell whether stderr is a
    // terminal, so the launcher does.
    var terminal =
        new Terminal(
            System.in,
            new NamedOutput(new FileOutputStream(FileDescriptor.out), "standard output"),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("laurel.terminal"));
    terminal.ownsProcess = true;
    return terminal;
  }

  /** False if the command runs inside another program. */
  boolean ownsProcess() {
    return ownsProcess;
  }

  /** Says which folder to name if a write finds its disk full. */
  public void writesTo(Path written) {
    folder = written;
  }

  /** That folder, or else the temporary one. */
  public Path folder() {
    return folder == null ? Path.of(System.getProperty("java.io.tmpdir")) : folder;
  }

  public InputStream in() {
    return in;
  }

  public OutputStream out() {
    return out;
  }

  public PrintStream err() {
    return err;
  }

  boolean interactive() {
    return interactive;
  }

  public StopSignal stopSignal() {
    return stopSignal;
  }

  /** Prints lines of result. */
  public void result(String text) {
    try {
      out.write((TerminalText.inertLines(text) + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Prints lines that are no result: a summary, a warning, a bad row. */
  public void say(String text) {
    clearBar();
    err.print(TerminalText.inertLines(text) + "\n");
  }

  public void clearBar() {
    if (interactive) {
      err.print(CLEAR_LINE);
    }
  }
}
