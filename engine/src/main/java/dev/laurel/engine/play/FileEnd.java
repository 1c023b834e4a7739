package dev.laurel.engine.play;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.ordered.OrderedStage;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.engine.state.Store;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The ordered stage of a file. Its rows are one import, which is folded after the last of them;
 * time then runs on to the present, and the unlocks come back until none causes another.
 */
public final class FileEnd {
  /**
   * The import id of a file's own rows. Those below it are for the imports that an export marks.
   */
  public static final long FILE = 1L << 40;

  private final long settle;
  private final OrderedStage stage;
  private long importId = FILE;

  /**
   * For so many shards of players.
   *
   * @param toPlayer hands a result to its player's stage, with the import id for what that causes
   */
  public FileEnd(Catalog catalog, Store store, int shards, BiConsumer<Result, Long> toPlayer) {
    settle = catalog.settle();
    stage =
        new OrderedStage(catalog, store, 0, shards, result -> toPlayer.accept(result, importId));
  }

  /** Takes the shards' batches, while the file is read too. */
  public OrderedStage stage() {
    return stage;
  }

  /** Runs to the end, within so much heap for the ordered stage. */
  public void run(List<Dispatch> shards, long present, long heapBytes) {
    // The log may come from a clock that is ahead of ours.
    long end = shards.stream().mapToLong(Dispatch::latest).reduce(present, Math::max);
    Settler.run(
        List.of(stage),
        heapBytes,
        () -> {
          for (Dispatch shard : shards) {
            shard.endImport(0, new Dispatch.Arrival(end, importId));
            shard.watermark(0, end + settle + 1);
            shard.flush((partition, batch) -> stage.accept(batch));
          }
          importId++;
        });
  }
}
