package dev.laurel.offline.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.play.FileEnd;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.engine.state.Store;
import dev.laurel.formats.row.Stamp;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A replay's ordered stage. It holds what the shards send, and folds it after the last row. */
final class ReplayedRaces {
  private static final long UNENDED = Long.MIN_VALUE;

  private final FileEnd ending;
  private final long heapBytes;
  private final Map<Long, Long> importEnds = new TreeMap<>();
  private long present;

  ReplayedRaces(
      Catalog catalog,
      Store store,
      int shards,
      long present,
      long heapBytes,
      BiConsumer<Result, Arrival> toPlayer) {
    this.present = present;
    this.heapBytes = heapBytes;
    ending =
        new FileEnd(
            catalog,
            store,
            shards,
            (result, importId) -> toPlayer.accept(result, new Arrival(this.present, importId)));
  }

  /** Notes how an exported event came. */
  void saw(Stamp stamp) {
    long end = stamp.importEnd() == null ? UNENDED : stamp.importEnd();
    // The cluster's clock may have been ahead of this machine's.
    present = Math.max(present, Math.max(stamp.receipt(), end) + 1);
    if (stamp.importId() != Dispatch.LIVE) {
      importEnds.merge(stamp.importId(), end, Math::max);
    }
  }

  void hold(byte[] contributions) {
    stage().accept(contributions);
    stage().evictPast(heapBytes);
  }

  /** An import that had not ended when it was exported ends at the present, as a file does. */
  void finish(List<Dispatch> shards) {
    importEnds.forEach(
        (importId, end) ->
            shards.forEach(
                shard ->
                    shard.endImport(0, new Arrival(end == UNENDED ? present : end, importId))));
    ending.run(shards, present, heapBytes);
  }

  OrderedStage stage() {
    return ending.stage();
  }
}
