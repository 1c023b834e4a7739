package dev.laurel.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;

/** The question that {@code --yes} leaves out. */
public final class Confirmation {
  private Confirmation() {}

  /**
   * Ends the command unless the answer is yes.
   *
   * @param done completes "Nothing was"
   */
  public static void ask(Terminal terminal, String question, String done) {
    terminal.err().print(question + " [y/N] ");
    terminal.err().flush();
    String answer;
    try {
      answer = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    if (answer == null) {
      throw Failure.usage(
          "\nNothing was " + done + ", since no one answered. In a script, add --yes.");
    }
    if (!answer.strip().matches("(?i)y(es)?")) {
      throw Failure.failed("Nothing was " + done + ".");
    }
  }
}
