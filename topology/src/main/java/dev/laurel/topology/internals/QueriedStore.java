package dev.laurel.topology.internals;

import dev.laurel.engine.state.Store;
import java.util.function.BiConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.state.QueryableStoreType;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.apache.kafka.streams.state.internals.StateStoreProvider;
import org.jspecify.annotations.Nullable;

/** What one task's store has committed, for any thread. It fails once the task has closed it. */
public record QueriedStore(ReadOnlyKeyValueStore<byte[], byte[]> store) implements Store {
  private static final QueryableStoreType<ReadOnlyKeyValueStore<byte[], byte[]>> KEY_VALUE =
      QueryableStoreTypes.keyValueStore();

  /** Finds the store once. Streams' own view would search all tasks, under a lock, at each read. */
  public static final QueryableStoreType<QueriedStore> TYPE =
      new QueryableStoreType<>() {
        @Override
        public boolean accepts(StateStore store) {
          return KEY_VALUE.accepts(store);
        }

        @Override
        public QueriedStore create(StateStoreProvider provider, String name) {
          return new QueriedStore(
              provider.stores(name, KEY_VALUE).get(0).readOnly(IsolationLevel.READ_COMMITTED));
        }
      };

  @Override
  public byte @Nullable [] get(byte[] key) {
    return store.get(key);
  }

  @Override
  public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
    try (var entries = store.prefixScan(prefix, new ByteArraySerializer())) {
      entries.forEachRemaining(entry -> visitor.accept(entry.key, entry.value));
    }
  }

  @Override
  public void put(byte[] key, byte[] value) {
    throw new UnsupportedOperationException("A query does not write.");
  }

  @Override
  public void delete(byte[] key) {
    throw new UnsupportedOperationException("A query does not write.");
  }
}
