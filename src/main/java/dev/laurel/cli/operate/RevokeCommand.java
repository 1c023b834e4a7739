package dev.laurel.cli.operate;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.log.command.Amended;
import dev.laurel.log.command.Target;
import dev.laurel.output.TerminalText;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel revoke}. */
@Command(
    description = {
      "Take an unlock from a player, an owner or a file of them, and bar it until it is granted.",
      "Without --take-back, what was paid stays paid. What is not held is only barred, and --wait says so. The"
          + " cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel revoke --player bob --achievement flawless --scope m17 --reason \"cheated\"",
      "  laurel revoke --owner owls --achievement war-band --reason \"bots\" --wait",
      "  laurel revoke --file bots.csv --achievement marathon --reason \"ban wave\""
    })
public final class RevokeCommand extends Subcommand {
  private static final int MOST_LISTED = 50;

  @Mixin private final UnlockOptions targets = new UnlockOptions();
  @Mixin private final AuthorOptions author = new AuthorOptions();

  @Option(
      names = "--take-back",
      description = "Withdraw it and what rested on it, with the rewards.")
  private boolean takeBack;

  @Mixin private final WaitOption wait = new WaitOption();
  @Mixin private final AdminOptions admin = new AdminOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    targets.check();
    author.requireReason();
    try (GameAdmin game = admin.open()) {
      List<Target> wanted = targets.read(terminal, game, author.now());
      Receipt receipt = author.carryOut(terminal, by -> game.revoke(wanted, by, takeBack));
      wait.followAmendments(terminal, game, receipt, "revoke");
      if (wait.given()) {
        report(receipt, game.notHeld(receipt));
      } else {
        terminal.say("What is not held is only barred. With --wait, this says which.");
      }
    }
    return ExitCode.FINE;
  }

  private void report(Receipt receipt, List<Amended> notHeld) {
    for (Amended one : notHeld.subList(0, Math.min(notHeld.size(), MOST_LISTED))) {
      terminal.result(
          TerminalText.inert(
              "%s did not hold tier %d of `%s`%s."
                  .formatted(
                      one.owner() == null ? one.player() : "The owner " + one.owner(),
                      one.tier(),
                      one.achievement(),
                      one.scope().isEmpty() ? "" : " in " + String.join(", ", one.scope()))));
    }
    terminal.result(
        notHeld.isEmpty()
            ? "Taken: %,d.".formatted(receipt.count())
            : "Taken: %,d. Not held: %,d, with no notice sent; barred all the same until granted."
                .formatted(receipt.count() - notHeld.size(), notHeld.size()));
  }
}
