package dev.laurel.topology.recovery;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EndedPeriods;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.command.Request;
import dev.laurel.log.journal.Checkpoint;
import dev.laurel.schemas.Topics;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The deploy that follows an {@link Upgrade}. Release 0.1.0 let an event with no value enter its
 * player in a rank or a share, and only a refold takes such a player out again.
 */
public record UpgradeRefold(CommandLog log, KnownCommands commands) {
  /**
   * Whether the game needs it, and can have it without paying anything twice.
   *
   * @param players each partition's checkpoint, as 0.1.0 left it
   * @param backfilling whether 0.1.0 has left a backfill unfinished
   */
  boolean isDue(Collection<Checkpoint> players, boolean backfilling, Consumer<String> remarks) {
    Commands all = commands.refresh();
    if (!refolded(commands.catalog()).layout().refoldsAny()) {
      return false;
    }
    long settle = commands.catalog().settle();
    boolean unrecorded =
        all.openImports().stream().anyMatch(open -> open.begin().alreadyPaid())
            || all.all().stream()
                .filter(all::saysAlreadyPaid)
                .anyMatch(
                    command ->
                        (backfilling && command instanceof Command.Deploy)
                            || !hasSettled(command, settle, players));
    if (unrecorded) {
      remarks.accept(
          "Laurel 0.1.0 may not have recorded all that was `--already-paid`, so the upgrade refolds"
              + " nothing. Run `laurel rebuild` before a rank closes or a shared goal is reached.");
    }
    return !unrecorded;
  }

  private boolean hasSettled(Command command, long settle, Collection<Checkpoint> players) {
    long settled = log.storedAt(command.sequence()) + settle;
    return players.stream()
        .allMatch(at -> at.command() >= command.sequence() && at.receipt() >= settled);
  }

  /**
   * The deploy, if the game's upgrade called for one. It is stored now unless it has been, since an
   * instance may have died straight after the upgrade.
   *
   * @param point writes the pointers of one that has just been stored
   */
  public Optional<Command.Deploy> reach(
      Map<String, Object> cluster, Topics topics, Consumer<Command> point) {
    return Baseline.of(cluster, topics)
        .filter(Baseline::refold)
        .map(baseline -> reach(baseline.token(), point));
  }

  private Command.Deploy reach(String requestId, Consumer<Command> point) {
    while (true) {
      Commands all = commands.refresh();
      for (Command.Deploy deploy : all.deploys()) {
        Request request = deploy.by().request();
        if (request != null && request.id().equals(requestId)) {
          return deploy;
        }
      }
      var by = new Author("laurel run", System.currentTimeMillis(), "the upgrade from 0.1.0");
      Catalog inForce = commands.catalog(all.size() - 1);
      Command.Deploy deploy = all.nextDeploy(refolded(inForce), by.withRequestId(requestId), false);
      if (log.append(deploy)) {
        point.accept(deploy);
      }
    }
  }

  private static Catalog refolded(Catalog inForce) {
    return inForce
        .after(inForce, Refolds.ENTERED_BY_VALUE)
        .deployedAt(System.currentTimeMillis(), EndedPeriods.AS_BEFORE);
  }
}
