package dev.laurel.cli.connect;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code laurel connect}. */
@Command(
    synopsisSubcommandLabel = "COMMAND",
    description = {
      "Deliver a game's unlocks to PostgreSQL or a webhook.",
      "Each goes on from where it stopped. An unlock that keeps failing is parked, and only that"
          + " player's later ones wait."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel connect ledger --jdbc 'jdbc:postgresql://localhost/game?user=laurel'",
      "  laurel connect webhook https://shop.example.com/laurel --secret-file secret.txt",
      "  laurel connect parked"
    })
public final class ConnectCommand implements Callable<Integer> {
  private final Terminal terminal;

  public ConnectCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Spec
  void addSubcommands(CommandSpec spec) {
    spec.addSubcommand("ledger", CommandSpec.forAnnotatedObject(new LedgerCommand(terminal)))
        .addSubcommand("webhook", CommandSpec.forAnnotatedObject(new WebhookCommand(terminal)))
        .addSubcommand("parked", CommandSpec.forAnnotatedObject(new ParkedCommand(terminal)));
  }

  @Override
  public Integer call() {
    throw Failure.usage("Name one of ledger, webhook or parked. See `laurel connect --help`.");
  }
}
