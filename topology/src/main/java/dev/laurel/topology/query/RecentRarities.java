package dev.laurel.topology.query;

import dev.laurel.engine.LaurelException;
import dev.laurel.topology.query.Question.CountHolders;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Rarity for pages, which are too many to ask every partition, and must not fail for one. */
final class RecentRarities {
  private static final long KEPT = Duration.ofSeconds(1).toNanos();

  private record Counted(Rarities rarities, long at) {}

  private final ScatterGather gathering;
  private final AtomicBoolean counting = new AtomicBoolean();
  private volatile @Nullable Counted latest;

  RecentRarities(ScatterGather gathering) {
    this.gathering = gathering;
  }

  /** Counts now, with all the usual patience. */
  Rarities count() throws InterruptedException {
    return keep(new Rarities(gathering.askAll(new CountHolders())));
  }

  /** One caller a second counts again, and the others go on with what there is. */
  Rarities get() throws InterruptedException {
    Counted known = latest;
    if (known == null) {
      return count();
    }
    if (System.nanoTime() - known.at() < KEPT || !counting.compareAndSet(false, true)) {
      return known.rarities();
    }
    try {
      return keep(new Rarities(gathering.atOnce().askAll(new CountHolders())));
    } catch (LaurelException rebalancing) {
      if (rebalancing.kind() != LaurelException.Kind.UNAVAILABLE) {
        throw rebalancing;
      }
      return keep(known.rarities());
    } finally {
      counting.set(false);
    }
  }

  private Rarities keep(Rarities rarities) {
    latest = new Counted(rarities, System.nanoTime());
    return rarities;
  }
}
