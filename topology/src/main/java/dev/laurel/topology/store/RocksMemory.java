package dev.laurel.topology.store;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** Bounds the native memory of all the stores in a process together, however many tasks it has. */
public final class RocksMemory implements RocksDBConfigSetter {
  private static final long TOTAL_BYTES = 384L << 20;
  private static final long WRITE_BUFFER_BYTES = 256L << 20;
  private static final Cache CACHE = new LRUCache(TOTAL_BYTES, -1, false, 0.2);
  private static final WriteBufferManager WRITE_BUFFERS =
      new WriteBufferManager(WRITE_BUFFER_BYTES, CACHE);

  private final BloomFilter filter = new BloomFilter(10);

  @Override
  public void setConfig(String store, Options options, Map<String, Object> settings) {
    var table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(CACHE);
    table.setFilterPolicy(filter);
    table.setCacheIndexAndFilterBlocks(true);
    table.setCacheIndexAndFilterBlocksWithHighPriority(true);
    options.setTableFormatConfig(table);
    options.setWriteBufferManager(WRITE_BUFFERS);
    // Every new player is a miss, so the oldest files need filters too, and so does the memtable.
    options.setOptimizeFiltersForHits(false);
    options.setMemtableWholeKeyFiltering(true);
    options.setMemtablePrefixBloomSizeRatio(0.02);
  }

  @Override
  public void close(String store, Options options) {
    filter.close();
  }
}
