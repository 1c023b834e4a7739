package dev.laurel.topology;

/**
 * A task that has had one record in hand for too long. It names no player, so anyone may see it.
 */
public record StalledTask(CommittedStores.Stage stage, int partition) {}
