package dev.laurel.history.replay;

import java.nio.file.Path;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/** RocksDB, set up for data that need not outlive the process. */
final class Database implements AutoCloseable {
  private final Path folder;
  private final BloomFilter filter;
  private final Options options;
  private final WriteOptions unlogged;
  private final RocksDB rocks;

  Database(Path folder) {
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

  byte @Nullable [] get(byte[] key) {
    try {
      return rocks.get(key);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  void put(byte[] key, byte[] value) {
    try {
      rocks.put(unlogged, key, value);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  void delete(byte[] key) {
    try {
      rocks.delete(unlogged, key);
    } catch (RocksDBException failure) {
      throw new ScratchException(folder, failure);
    }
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
