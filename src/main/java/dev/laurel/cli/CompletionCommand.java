package dev.laurel.cli;

import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Print the script that completes commands and options in bash and zsh.",
    footerHeading = "%nExamples:%n",
    footer = "  source <(laurel completion)")
final class CompletionCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final Supplier<CommandLine> everyCommand;

  CompletionCommand(Terminal terminal, Supplier<CommandLine> everyCommand) {
    this.terminal = terminal;
    this.everyCommand = everyCommand;
  }

  @Override
  public Integer call() {
    terminal.result(AutoComplete.bash("laurel", everyCommand.get()));
    return ExitCode.FINE;
  }
}
