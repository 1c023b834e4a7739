package dev.laurel.admin;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.change.Refusal;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/**
 * The commands with {@code --already-paid} since the last refold. Until the pipeline has recorded
 * that as held, a refold would take it for unpaid history, and so would one after a removal.
 */
record AlreadyPaid(Commands commands, Catalog inForce, IntToLongFunction storedAt) {
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  Optional<Refusal> unrecorded(Offsets offsets) {
    boolean importing =
        commands.openImports().stream().anyMatch(open -> open.begin().alreadyPaid());
    return latest()
        .filter(
            command -> importing || !Rollout.of(commands, command.sequence(), offsets).finished())
        .map(
            command ->
                refusal(command, "Wait until `laurel status` shows no such import or backfill."));
  }

  /**
   * How long to hold back a deploy once nothing is {@link #unrecorded}: the rules in force settle
   * nothing that comes within {@code settle} before it.
   */
  Duration pause() {
    return inForce.anyOrdered() && latest().isPresent()
        ? Duration.ofMillis(Math.min(inForce.settle(), LONGEST_PAUSE.toMillis()))
        : Duration.ZERO;
  }

  /** For a {@code settle} that is longer than the {@link #pause}. */
  Optional<Refusal> unsettled(Instant now) {
    if (!inForce.anyOrdered() || inForce.settle() <= LONGEST_PAUSE.toMillis()) {
      return Optional.empty();
    }
    return latest()
        .filter(command -> now.isBefore(settledAt(command)))
        .map(
            command ->
                refusal(
                    command, "Wait until %s, when it has settled.".formatted(settledAt(command))));
  }

  private Instant settledAt(Command command) {
    return Instant.ofEpochMilli(storedAt.applyAsLong(command.sequence()))
        .plusMillis(inForce.settle());
  }

  private static Refusal refusal(Command command, String wayOut) {
    return new Refusal(
        null,
        "The pipeline is still recording what command %d says was already paid."
            .formatted(command.sequence()),
        wayOut);
  }

  private Optional<Command> latest() {
    // A correction, too, is stored only once everything before it has been recorded.
    int corrected = commands.latestCorrection();
    return Rollout.sinceLatestRefold(commands)
        .filter(command -> command.sequence() > corrected)
        .filter(commands::saysAlreadyPaid)
        .reduce((earlier, later) -> later);
  }
}
