package dev.laurel.admin;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.change.Refusal;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Commands;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.utils.Utils;

/**
 * What {@code --already-paid} has been told since the last refold. Until the pipeline has recorded
 * that as held, a refold would take it for unpaid history, and so would one after a removal.
 */
record AlreadyPaid(Commands commands) {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  Optional<Refusal> unrecorded(Offsets offsets) {
    boolean importing =
        commands.openImports().stream().anyMatch(open -> open.begin().alreadyPaid());
    return latest()
        .filter(
            command -> importing || !Rollout.of(commands, command.sequence(), offsets).finished())
        .map(
            command ->
                new Refusal(
                    null,
                    "The pipeline is still recording what command %d says was already paid."
                        .formatted(command.sequence()),
                    "Wait until `laurel status` shows no such import or backfill."));
  }

  /** The rules in force settle nothing that comes within {@code settle} before a deploy. */
  void awaitSettled(Catalog inForce) {
    if (inForce.anyOrdered()
        && latest()
            .filter(command -> command.sequence() > commands.deploy().sequence())
            .isPresent()) {
      Utils.sleep(Math.min(inForce.settle(), LONGEST_WAIT.toMillis()));
    }
  }

  private Optional<Command> latest() {
    int refold = Rollout.latestRefold(commands).map(Command::sequence).orElse(0);
    return commands.all().stream()
        .skip(refold)
        .filter(this::says)
        .reduce((earlier, later) -> later);
  }

  private boolean says(Command command) {
    return (command instanceof Command.Deploy deploy && deploy.alreadyPaid())
        || (command instanceof Command.Amend amend && amend.alreadyPaid())
        || (command instanceof Command.BeginImport begin && begin.alreadyPaid())
        || (command instanceof Command.EndImport end
            && commands.all().get(end.lane()) instanceof Command.BeginImport begun
            && begun.alreadyPaid());
  }
}
