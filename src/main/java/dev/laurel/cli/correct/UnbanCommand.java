package dev.laurel.cli.correct;

import dev.laurel.admin.correct.Unban;
import dev.laurel.cli.operate.PlayerFileOptions;
import dev.laurel.cli.terminal.Subcommand;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code laurel unban}. */
@Command(
    description = {
      "Lift a ban. All of the player's events count again, and pay what is missing.",
      "It shows what would change, and asks. The cluster is localhost:9092 unless you name another."
    },
    footer = {"  laurel unban mallory --reason \"appeal 31\""})
public final class UnbanCommand extends Subcommand {

  @Parameters(paramLabel = "PLAYER", arity = "0..1", description = "One player; or give --file.")
  private @Nullable String player;

  @Mixin private final PlayerFileOptions file = new PlayerFileOptions();
  @Mixin private final CorrectionOptions correction = new CorrectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return correction.carryOut(terminal, new Unban(file.players(terminal, player)));
  }
}
