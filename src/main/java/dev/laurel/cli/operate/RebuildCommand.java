package dev.laurel.cli.operate;

import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.SummaryText;
import dev.laurel.cli.terminal.Terminal;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code laurel rebuild}. */
@Command(
    description = {
      "Fold the whole log again for every achievement, as after mending a plugin.",
      "It publishes nothing that was published. Every achievement's new unlocks wait until it is"
          + " over. The cluster is localhost:9092 unless you name another."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = "  laurel rebuild --wait --reason \"mended the climb measure\"")
public final class RebuildCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private final WaitOption wait = new WaitOption();
  @Mixin private final AuthorOptions author = new AuthorOptions();
  @Mixin private final AdminOptions admin = new AdminOptions();

  public RebuildCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (GameAdmin game = admin.open()) {
      Receipt receipt = author.carryOut(terminal, game::rebuild);
      wait.follow(
          terminal,
          game,
          receipt,
          "Rebuilding %s as deploy %d."
              .formatted(SummaryText.count(receipt.count(), "achievement"), receipt.command()));
    }
    return ExitCode.FINE;
  }
}
