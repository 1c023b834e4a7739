package dev.laurel.topology;

import dev.laurel.engine.state.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stores that this instance's tasks have restored and are working on. Streams would also show a
 * query one that it has wiped after a failure and is still filling.
 */
final class Tenures {
  private record Place(String store, int partition) {}

  /** From a processor's {@code init} to its {@code close}. */
  final class Tenure implements AutoCloseable {
    private final Place place;
    private volatile @Nullable Store queried;

    private Tenure(Place place) {
      this.place = place;
    }

    /** The store as queries see it, which is the same one throughout. */
    Store store(Supplier<Store> finder) {
      Store known = queried;
      if (known == null) {
        known = finder.get();
        queried = known;
      }
      return known;
    }

    @Override
    public void close() {
      held.remove(place, this);
    }
  }

  private final Map<Place, Tenure> held = new ConcurrentHashMap<>();

  Tenure begin(String store, int partition) {
    var tenure = new Tenure(new Place(store, partition));
    held.put(tenure.place, tenure);
    return tenure;
  }

  @Nullable Tenure of(String store, int partition) {
    return held.get(new Place(store, partition));
  }
}
