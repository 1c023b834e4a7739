package dev.laurel.cli;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.admin.Target;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code laurel revoke}. */
@Command(
    description = {
      "Take an unlock from a player, or from a file of them, and bar it until it is granted.",
      "Its progress is emptied, and a `revoked` notice is sent; what was paid stays paid. The"
          + " cluster is localhost:9092 unless you name another."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel revoke --player bob --achievement flawless --scope m17 --reason \"cheated\"",
      "  laurel revoke --file bots.csv --achievement marathon --reason \"ban wave\""
    })
final class RevokeCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private final TargetOptions targets = new TargetOptions();
  @Mixin private final AuthorOptions author = new AuthorOptions();
  @Mixin private final WaitOption wait = new WaitOption();
  @Mixin private final AdminOptions admin = new AdminOptions();

  RevokeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    targets.check();
    author.requireReason();
    try (GameAdmin game = admin.open()) {
      List<Target> wanted = targets.read(terminal, game, author.now());
      Receipt receipt = author.carryOut(terminal, by -> game.revoke(wanted, by));
      wait.followAmendments(terminal, game, receipt, "revoke");
    }
    return ExitCode.FINE;
  }
}
