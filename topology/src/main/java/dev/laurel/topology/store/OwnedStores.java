package dev.laurel.topology.store;

import dev.laurel.engine.state.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The stores that this instance's tasks have restored and are working on. Streams would also show a
 * query one that it has wiped after a failure and is still filling.
 */
public final class OwnedStores {
  private record Place(String store, int partition) {}

  /** From a processor's {@code init} to its {@code close}. */
  public final class Ownership implements AutoCloseable {
    private final Place place;
    private volatile @Nullable Store queried;

    private Ownership(Place place) {
      this.place = place;
    }

    /** The store as queries see it, which is the same one throughout. */
    public Store store(Supplier<Store> finder) {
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

  private final Map<Place, Ownership> held = new ConcurrentHashMap<>();

  public Ownership begin(String store, int partition) {
    var ownership = new Ownership(new Place(store, partition));
    held.put(ownership.place, ownership);
    return ownership;
  }

  public @Nullable Ownership of(String store, int partition) {
    return held.get(new Place(store, partition));
  }
}
