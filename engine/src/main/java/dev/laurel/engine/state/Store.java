package dev.laurel.engine.state;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a stage keeps its state: bytes by key, ordered as unsigned bytes.
 *
 * <p>The engine's keys begin with a letter. An adapter that shares the store keeps its own keys
 * under a first byte below 0x20.
 */
public interface Store {
  /** No value that the engine writes is longer, so each fits a Kafka record. */
  int LARGEST_VALUE = 512 * 1024;

  byte @Nullable [] get(byte[] key);

  void put(byte[] key, byte[] value);

  void delete(byte[] key);

  /** Visits, in key order, every entry whose key begins with {@code prefix}. */
  void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor);
}
