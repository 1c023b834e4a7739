package dev.laurel.cli.connect;

import dev.laurel.cli.options.SecretText;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.ledger.Address;
import dev.laurel.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel connect ledger}. */
@Command(
    name = "ledger",
    description = {
      "Keep unlocks and balances in PostgreSQL, exactly once.",
      "Creates or upgrades the schema `laurel`. The password comes from --password-file, PGPASSWORD"
          + " or ~/.pgpass."
    },
    footer = {
      "  laurel connect ledger --jdbc 'jdbc:postgresql://localhost/game?user=laurel'",
      "  psql game -c 'SELECT * FROM laurel.balances'"
    })
final class LedgerCommand extends Subcommand {

  @Option(names = "--jdbc", required = true, paramLabel = "URL", description = "The database.")
  private String url = "";

  @Option(names = "--password-file", paramLabel = "FILE", description = "Holds the password.")
  private @Nullable Path passwordFile;

  @Mixin private SinkOptions sink = new SinkOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    String password = SecretText.read(passwordFile, "PGPASSWORD");
    Address address = Failure.asUsage(() -> Address.parse(url, password));
    try (Ledger ledger = Ledger.open(address)) {
      return sink.run(terminal, address.toString(), ledger.group(), ledger::consume);
    }
  }
}
