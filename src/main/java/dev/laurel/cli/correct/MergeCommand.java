package dev.laurel.cli.correct;

import dev.laurel.admin.correct.MergeAccounts;
import dev.laurel.cli.operate.PlayerFileOptions;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code laurel merge}. */
@Command(
    description = {
      "Make a guest's history, unlocks and later events those of a main account. It cannot be undone.",
      "It shows what would change, and asks. The cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel merge guest-81 --into ann --reason \"account linked\"",
      "  laurel merge --file links.csv --reason \"platform migration\" --yes --wait"
    })
public final class MergeCommand extends Subcommand {
  @Parameters(paramLabel = "GUEST", arity = "0..1", description = "One guest; or give --file.")
  private @Nullable String guest;

  @Option(
      names = "--into",
      paramLabel = "MAIN",
      description = "The main account. A file has it in the column `into`.")
  private @Nullable String into;

  @Mixin private final PlayerFileOptions file = new PlayerFileOptions();

  @Mixin private final CorrectionOptions correction = new CorrectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if ((guest != null) == file.given()) {
      throw Failure.usage("Give either a guest, or --file with the columns player and into.");
    }
    List<MergeAccounts.Pair> pairs =
        guest != null
            ? List.of(pair(guest, null))
            : file.read(terminal, row -> pair(row.player(), row.into()));
    return correction.carryOut(terminal, new MergeAccounts(pairs));
  }

  private MergeAccounts.Pair pair(String player, @Nullable String listed) {
    String main = listed == null ? into : listed;
    if (main == null) {
      throw LaurelException.invalid("Name the main account, with --into or in the column `into`.");
    }
    return new MergeAccounts.Pair(player, main);
  }
}
