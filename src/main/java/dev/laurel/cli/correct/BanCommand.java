package dev.laurel.cli.correct;

import dev.laurel.admin.correct.Ban;
import dev.laurel.cli.operate.PlayerFileOptions;
import dev.laurel.cli.terminal.Subcommand;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel ban}. */
@Command(
    description = {
      "Have a player's events, past and future, count for nothing and no one, until an unban.",
      "It shows what would change, and asks. The cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel ban mallory --reason \"aimbot\" --take-back",
      "  laurel ban --file wave.csv --reason \"ban wave 12\" --yes --wait"
    })
public final class BanCommand extends Subcommand {

  @Parameters(paramLabel = "PLAYER", arity = "0..1", description = "One player; or give --file.")
  private @Nullable String player;

  @Mixin private final PlayerFileOptions file = new PlayerFileOptions();

  @Option(names = "--take-back", description = CorrectionOptions.TAKE_BACK)
  private boolean takeBack;

  @Mixin private final CorrectionOptions correction = new CorrectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return correction.carryOut(terminal, new Ban(file.players(terminal, player), takeBack));
  }
}
