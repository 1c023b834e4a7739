package dev.laurel.topology.query;

import dev.laurel.log.stall.Activity;
import dev.laurel.log.stall.Work;

/**
 * A task that has had one record in hand for too long. It names no player, so anyone may see it.
 */
public record StalledTask(CommittedStores.Stage stage, int partition) {
  public static StalledTask on(Work work) {
    return new StalledTask(
        work.phase() == Activity.Phase.ORDERED
            ? CommittedStores.Stage.ORDERED
            : CommittedStores.Stage.PLAYER,
        work.partition());
  }
}
