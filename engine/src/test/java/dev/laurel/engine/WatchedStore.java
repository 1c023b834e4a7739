package dev.laurel.engine;

import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Store;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A store that counts what is done to it, and refuses a value that Kafka would. */
public final class WatchedStore implements Store {
  private final Store inner = new MemoryStore();
  public int reads;
  public int writes;
  public long bytesWritten;

  @Override
  public byte[] get(byte[] key) {
    reads++;
    return inner.get(key);
  }

  @Override
  public void put(byte[] key, byte[] value) {
    if (value.length > LARGEST_VALUE) {
      throw new AssertionError("A value of " + value.length + " bytes was stored.");
    }
    writes++;
    bytesWritten += value.length;
    inner.put(key, value);
  }

  @Override
  public void delete(byte[] key) {
    inner.delete(key);
  }

  @Override
  public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
    inner.scan(prefix, visitor);
  }

  public void resetCounts() {
    reads = 0;
    writes = 0;
    bytesWritten = 0;
  }

  /** Every entry, in hexadecimal. */
  public Map<String, String> entries() {
    var entries = new TreeMap<String, String>();
    var hex = HexFormat.of();
    scan(new byte[0], (key, value) -> entries.put(hex.formatHex(key), hex.formatHex(value)));
    return entries;
  }

  public int keys() {
    return entries().size();
  }

  public long bytes() {
    return entries().values().stream().mapToLong(value -> value.length() / 2).sum();
  }
}
