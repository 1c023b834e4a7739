package dev.laurel.cli.operate;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Subcommand;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code laurel erase}. */
@Command(
    description = {
      "Void a player's events so far, for every later fold, query and export.",
      "It cannot be undone, and it cannot rewrite Kafka's topics, which keep their records. The"
          + " cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel erase ann --reason \"request 88\"",
      "  laurel erase --file closed-accounts.csv --map player=account"
    })
public final class EraseCommand extends Subcommand {

  @Parameters(paramLabel = "PLAYER", arity = "0..1", description = "One player; or give --file.")
  private @Nullable String player;

  @Mixin private final PlayerFileOptions file = new PlayerFileOptions();
  @Mixin private final AuthorOptions author = new AuthorOptions();
  @Mixin private final WaitOption wait = new WaitOption();
  @Mixin private final AdminOptions admin = new AdminOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> players = file.players(terminal, player);
    try (GameAdmin game = admin.open()) {
      Receipt receipt = author.carryOut(terminal, by -> game.erase(players, by));
      wait.followAmendments(terminal, game, receipt, "erase");
    }
    return ExitCode.FINE;
  }
}
