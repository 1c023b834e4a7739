package dev.laurel.cli.connect;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Subcommand;
import picocli.CommandLine.Command;

/** {@code laurel connect}. */
@Command(
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {LedgerCommand.class, WebhookCommand.class, ParkedCommand.class},
    description = {
      "Deliver a game's unlocks to PostgreSQL or a webhook.",
      "Each goes on from where it stopped. An unlock that keeps failing is parked, and only that"
          + " player's later ones wait."
    },
    footer = {
      "  laurel connect ledger --jdbc 'jdbc:postgresql://localhost/game?user=laurel'",
      "  laurel connect webhook https://shop.example.com/laurel --secret-file secret.txt",
      "  laurel connect parked"
    })
public final class ConnectCommand extends Subcommand {

  @Override
  public Integer call() {
    throw Failure.usage("Name one of ledger, webhook or parked. See `laurel connect --help`.");
  }
}
