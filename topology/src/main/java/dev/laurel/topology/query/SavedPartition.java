package dev.laurel.topology.query;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.state.SteadyStore;
import dev.laurel.engine.state.Store;
import dev.laurel.log.journal.Checkpoint;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * One partition of a stage, as a save left it.
 *
 * @param command the last that it had applied
 * @param catalog the one in force after that command, by which alone the store makes sense
 */
public record SavedPartition(int command, Catalog catalog, Store store) {
  /** Reads a store that is being saved to. Each way gives nothing if it must be tried again. */
  record Reading(Store moving, IntFunction<Catalog> catalogs) {
    /** Straight from the store, which suits a reader that is likely to be done before a save. */
    <T> Optional<T> quickly(Checkpoint before, Function<SavedPartition, T> reader) {
      T result;
      try {
        result = reader.apply(state(before, moving));
      } catch (RuntimeException failure) {
        if (Checkpoint.read(moving).saves() == before.saves()) {
          throw failure;
        }
        return Optional.empty();
      }
      return Optional.of(result)
          .filter(unused -> Checkpoint.read(moving).saves() == before.saves());
    }

    /** From a copy of each holder that it touches, however long it takes. */
    <T> Optional<T> steadily(Function<SavedPartition, T> reader) {
      Checkpoint before = Checkpoint.read(moving);
      return SteadyStore.read(moving, steady -> reader.apply(state(before, steady)))
          .filter(unused -> Checkpoint.read(moving).command() == before.command());
    }

    private SavedPartition state(Checkpoint checkpoint, Store store) {
      // Command 0 holds from the start of the log, even before its pointer.
      int command = Math.max(0, checkpoint.command());
      return new SavedPartition(command, catalogs.apply(command), store);
    }
  }
}
