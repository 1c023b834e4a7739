package dev.laurel.offline.scratch;

import dev.laurel.engine.state.Store;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/**
 * RocksDB, set up for data that can be made again. What outlives the process is the writes up to
 * some point, at least the last {@link #flush}.
 */
public final class ScratchDatabase implements Store, AutoCloseable {
  private final Path folder;
  private final BloomFilter filter;
  private final Options options;
  private final WriteOptions unlogged;
  private final RocksDB rocks;

  public ScratchDatabase(Path folder) {
    RocksDB.loadLibrary();
    this.folder = folder;
    // Every new player is a read that finds nothing, which filters answer without the disk.
    filter = new BloomFilter(10);
    options =
        new Options()
            .setCreateIfMissing(true)
            .setTableFormatConfig(new BlockBasedTableConfig().setFilterPolicy(filter))
            .setMemtableWholeKeyFiltering(true)
            .setMemtablePrefixBloomSizeRatio(0.05)
            .setCompactionStyle(CompactionStyle.UNIVERSAL)
            .setCompressionType(CompressionType.LZ4_COMPRESSION)
            .setAvoidFlushDuringShutdown(true);
    unlogged = new WriteOptions().setDisableWAL(true);
    try {
      rocks = RocksDB.open(options, folder.toString());
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    try {
      return rocks.get(key);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  @Override
  public void put(byte[] key, byte[] value) {
    try {
      rocks.put(unlogged, key, value);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  @Override
  public void delete(byte[] key) {
    try {
      rocks.delete(unlogged, key);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  public void flush() {
    try (var waiting = new FlushOptions().setWaitForFlush(true)) {
      rocks.flush(waiting);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  @Override
  public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
    visitFrom(
        prefix,
        (key, value) -> {
          boolean inside =
              Arrays.equals(key, 0, Math.min(key.length, prefix.length), prefix, 0, prefix.length);
          if (inside) {
            visitor.accept(key, value);
          }
          return inside;
        });
  }

  /** Visits entries in key order, from {@code first} until the visitor returns false. */
  void visitFrom(byte[] first, BiPredicate<byte[], byte[]> visitor) {
    try (RocksIterator entries = rocks.newIterator()) {
      entries.seek(first);
      while (entries.isValid() && visitor.test(entries.key(), entries.value())) {
        entries.next();
      }
      entries.status();
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  @Override
  public void close() {
    rocks.close();
    unlogged.close();
    options.close();
    filter.close();
  }
}
