package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.history.log.Author;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.CommandLog;
import dev.laurel.schemas.Topics;
import java.util.Optional;

/** Settles the catalog that an instance starts with against what the game has stored. */
final class CatalogAgreement {
  private CatalogAgreement() {}

  /**
   * Stores the catalog if the game has none, and returns the command appended. Only a deploy
   * replaces one, so a restart with another file changes nothing.
   *
   * @throws PipelineException if the catalog in force needs a plugin that this instance lacks
   */
  static Optional<Command> reach(
      CommandLog log, KnownCommands commands, Catalog catalog, int partitions) {
    Optional<Command> appended = Optional.empty();
    if (commands.refresh().isEmpty()) {
      var by = new Author("laurel run", System.currentTimeMillis(), "the first catalog");
      Command first = Command.first(partitions, catalog, by);
      appended = log.append(first) ? Optional.of(first) : Optional.empty();
    }
    commands.refresh();
    commands.catalog();
    return appended;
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
