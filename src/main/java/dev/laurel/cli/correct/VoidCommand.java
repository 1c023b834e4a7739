package dev.laurel.cli.correct;

import dev.laurel.admin.correct.VoidEvents;
import dev.laurel.cli.operate.PlayerFileOptions;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.log.command.WrittenFilter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel void}. */
@Command(
    description = {
      "Have the matching events so far count for nothing, and recount their players.",
      "It shows what would change, and asks. The cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel void --where \"match == 'm17'\" --reason \"a bugged match\"",
      "  laurel void --player ann --type sold --from 2027-01-03 --reason \"duped gold\" --take-back"
    })
public final class VoidCommand extends Subcommand {

  @Option(names = "--where", paramLabel = "EXPR", description = "A condition, as in a rule.")
  private @Nullable String where;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only events of this type. Repeatable.")
  private List<String> types = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Only events dated at or after this.")
  private @Nullable String from;

  @Option(names = "--until", paramLabel = "TIME", description = "Only events dated before this.")
  private @Nullable String until;

  @Option(
      names = "--player",
      paramLabel = "ID",
      description = "Only this player's. Without it or --file, the whole log is searched.")
  private @Nullable String player;

  @Mixin private final PlayerFileOptions file = new PlayerFileOptions();

  @Option(names = "--take-back", description = CorrectionOptions.TAKE_BACK)
  private boolean takeBack;

  @Mixin private final CorrectionOptions correction = new CorrectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> players =
        player == null && !file.given() ? List.of() : file.players(terminal, player);
    var filter = new WrittenFilter(where, types, from, until);
    return correction.carryOut(terminal, new VoidEvents(players, filter, takeBack));
  }
}
