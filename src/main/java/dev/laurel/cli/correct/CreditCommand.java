package dev.laurel.cli.correct;

import static dev.laurel.cli.operate.TargetOptions.either;
import static dev.laurel.cli.operate.TargetOptions.eitherList;
import static java.util.Objects.requireNonNullElse;

import dev.laurel.admin.correct.Credits;
import dev.laurel.cli.operate.TargetOptions;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.engine.fold.Credit;
import dev.laurel.formats.csv.PlayerTable.ListedPlayer;
import dev.laurel.log.command.Target;
import dev.laurel.log.command.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel credit}. */
@Command(
    description = {
      "Add progress that no event brought: from an older system, or from a lost match.",
      "It shows what would change, and asks. The cluster is localhost:9092 unless you name another."
    },
    footer = {
      "  laurel credit --player ann --achievement slayer --amount 437 --reason \"old system\"",
      "  laurel credit --player ann --achievement explorer --value harbour --reason \"lost match\"",
      "  laurel credit --file progress.csv --already-paid --reason \"old system\" --yes"
    })
public final class CreditCommand extends Subcommand {
  @Mixin private final TargetOptions targets = new TargetOptions();

  @Option(names = "--stat", paramLabel = "NAME", description = "Where there are several.")
  private @Nullable String stat;

  @Option(
      names = "--amount",
      paramLabel = "N",
      description = "Added to a count or sum; raises a max.")
  private @Nullable String amount;

  @Option(
      names = "--value",
      paramLabel = "VALUE",
      description = "Added to a `distinct`. Repeat it for several.")
  private List<String> values = new ArrayList<>();

  @Option(
      names = "--already-paid",
      description = "Record what it unlocks as held, without publishing it.")
  private boolean alreadyPaid;

  @Mixin private final CorrectionOptions correction = new CorrectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    targets.check();
    return correction.carryOutChecked(terminal, this::credits);
  }

  private Credits credits(Targets known) {
    List<Credits.Entry> entries =
        targets.read(terminal, (target, row) -> entry(known, target, row));
    if (entries.stream().anyMatch(entry -> known.isOrdered(entry.target()))) {
      terminal.say("A preview leaves out what credit does to ordered achievements.");
    }
    return new Credits(entries, alreadyPaid);
  }

  private Credits.Entry entry(Targets known, Target target, ListedPlayer row) {
    var credit =
        new Credit(
            requireNonNullElse(either("stat", row.stat(), stat), ""),
            requireNonNullElse(either("amount", row.amount(), amount), ""),
            eitherList("value", row.values(), values));
    // Here, so that a bad row is reported with its line.
    var unused = known.credit(target, credit);
    return new Credits.Entry(target, credit);
  }
}
