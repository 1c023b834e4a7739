package dev.laurel.offline.snapshot;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.log.command.Command;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A {@link Snapshot}'s players as they would be after one more command. */
public final class Rehearsal {
  private final Command command;
  private final Map<Integer, PlayersCopy> copies;
  private final List<OrderedStage> ordered;
  private final Catalog catalog;
  private final int partitions;

  Rehearsal(
      Command command,
      Map<Integer, PlayersCopy> copies,
      List<OrderedStage> ordered,
      Catalog catalog,
      int partitions) {
    this.ordered = ordered;
    this.catalog = catalog;
    this.command = command;
    this.copies = copies;
    this.partitions = partitions;
  }

  public Command command() {
    return command;
  }

  /** Visits everyone's progress in the ordered achievements, if the command has refolded any. */
  public void forEachOrdered(long now, Consumer<Progress> visitor) {
    ordered.forEach(stage -> stage.standings(catalog).forEachProgress(now, visitor));
  }

  /** Every scope that one of the copied players has touched. */
  public List<Progress> progress(String player, long now) {
    return requireNonNull(copies.get(Topics.partition(player, partitions))).progress(player, now);
  }
}
