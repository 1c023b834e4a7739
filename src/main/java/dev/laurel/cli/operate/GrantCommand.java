package dev.laurel.cli.operate;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.engine.event.DateOrder;
import dev.laurel.log.command.Target;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel grant}. */
@Command(
    description = {
      "Give an unlock to a player, an owner or a file of them. It counts as earned.",
      "What was paid and then revoked is restored, and not paid again.",
      "The cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel grant --player ann --achievement thrower --tier 2 --reason \"ticket 4711\"",
      "  laurel grant --file founders.csv --achievement founder --reason \"closed beta\""
    })
public final class GrantCommand extends Subcommand {

  @Mixin private final UnlockOptions targets = new UnlockOptions();

  @Option(
      names = "--time",
      paramLabel = "WHEN",
      description = "What the unlock is dated, such as 2024-03-17. Otherwise now.")
  private @Nullable String time;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy or mdy, for dates such as 01/02/2024.")
  private @Nullable DateOrder dateOrder;

  @Mixin private final AuthorOptions author = new AuthorOptions();

  @Option(names = "--already-paid", description = "Record it as held, without publishing it.")
  private boolean alreadyPaid;

  @Mixin private final WaitOption wait = new WaitOption();
  @Mixin private final AdminOptions admin = new AdminOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    targets.check();
    author.requireReason();
    try (GameAdmin game = admin.open()) {
      List<Target> wanted = targets.readDated(terminal, game, author.now(), time, dateOrder);
      Receipt receipt = author.carryOut(terminal, by -> game.grant(wanted, by, alreadyPaid));
      wait.followAmendments(terminal, game, receipt, "grant");
    }
    return ExitCode.FINE;
  }
}
