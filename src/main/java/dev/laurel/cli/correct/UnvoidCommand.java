package dev.laurel.cli.correct;

import dev.laurel.admin.correct.Unvoid;
import dev.laurel.cli.terminal.Subcommand;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code laurel unvoid}. */
@Command(
    description = {
      "Undo a void. Its events count again, and pay what is missing.",
      "It shows what would change, and asks. The cluster is localhost:9092 unless you name another."
    },
    footer = {"  laurel unvoid 12 --reason \"the wrong match\""})
public final class UnvoidCommand extends Subcommand {

  @Parameters(paramLabel = "N", description = "The void's command; `status amendments` lists them.")
  private int command;

  @Mixin private final CorrectionOptions correction = new CorrectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return correction.carryOut(terminal, new Unvoid(command));
  }
}
