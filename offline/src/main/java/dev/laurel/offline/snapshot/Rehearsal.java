package dev.laurel.offline.snapshot;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.fold.Progress;
import dev.laurel.log.command.Command;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;

/** A {@link Snapshot}'s players as they would be after one more command. */
public final class Rehearsal {
  private final Command command;
  private final Map<Integer, PlayersCopy> copies;
  private final int partitions;

  Rehearsal(Command command, Map<Integer, PlayersCopy> copies, int partitions) {
    this.command = command;
    this.copies = copies;
    this.partitions = partitions;
  }

  public Command command() {
    return command;
  }

  /** Every scope that one of the copied players has touched. */
  public List<Progress> progress(String player, long now) {
    return requireNonNull(copies.get(Topics.partition(player, partitions))).progress(player, now);
  }
}
