package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.history.log.Author;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.CommandLog;
import dev.laurel.history.log.Commands;
import dev.laurel.schemas.Topics;
import java.util.Optional;
import java.util.function.Consumer;

/** Settles the catalog that an instance starts with against those that the game has stored. */
final class CatalogAgreement {
  private final CommandLog log;
  private final KnownCommands commands;
  private final Consumer<String> remarks;

  CatalogAgreement(CommandLog log, KnownCommands commands, Consumer<String> remarks) {
    this.log = log;
    this.commands = commands;
    this.remarks = remarks;
  }

  /** Stores the catalog if it is the first or a new wording, and returns the command appended. */
  Optional<Command> reach(Catalog catalog, int partitions) {
    while (true) {
      Optional<Command> proposal = propose(catalog, partitions, commands.refresh());
      if (proposal.isEmpty()) {
        return proposal;
      }
      if (log.append(proposal.get())) {
        commands.refresh();
        if (proposal.get().sequence() > 0) {
          remarks.accept(
              "The catalog's new texts and rewards are stored as " + proposal.get() + ".");
        }
        return proposal;
      }
    }
  }

  private Optional<Command> propose(Catalog catalog, int partitions, Commands stored) {
    if (stored.isEmpty()) {
      return Optional.of(Command.first(partitions, catalog, Author.UNKNOWN));
    }
    Command.Deploy latest = stored.deploy();
    if (latest.holds(catalog.files())) {
      return Optional.empty();
    }
    Catalog next = catalog.after(commands.catalog(latest.sequence()), Refolds.CHANGED);
    if (!next.roster().seats().equals(latest.roster().seats())) {
      throw PipelineException.refusal(
          ("The catalog's rules differ from those stored for %s, and only texts, icons, points and"
                  + " rewards can change. Use the stored rules, or start anew under another `game`.")
              .formatted(catalog.game()));
    }
    for (Command.Deploy earlier : stored.deploys()) {
      if (earlier.holds(catalog.files())) {
        remarks.accept(
            ("The catalog is that of %s; the newer %s stays in force. To go back, change anything"
                    + " in the file, even a comment.")
                .formatted(earlier, latest));
        return Optional.empty();
      }
    }
    return Optional.of(stored.nextDeploy(next, Author.UNKNOWN, false));
  }

  static void requireSamePartitions(Topics topics, Command.Deploy command, int partitions) {
    if (command.partitions() != partitions) {
      throw PipelineException.failure(
          ("%s has %d partitions but began with %d, which would split each player's"
                  + " progress. Send its events to a new `game`.")
              .formatted(topics.events(), partitions, command.partitions()));
    }
  }
}
