package dev.laurel.cli;

import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Subcommand;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Print the script that completes commands and options in bash and zsh.",
    footer = "  source <(laurel completion)")
final class CompletionCommand extends Subcommand {

  private final Supplier<CommandLine> everyCommand;

  CompletionCommand(Supplier<CommandLine> everyCommand) {

    this.everyCommand = everyCommand;
  }

  @Override
  public Integer call() {
    terminal.result(AutoComplete.bash("laurel", everyCommand.get()));
    return ExitCode.FINE;
  }
}
