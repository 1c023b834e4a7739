package dev.laurel.offline.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.shuffle.Dispatch.Arrival;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.formats.Workers;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import dev.laurel.offline.replay.Shard.Found;
import dev.laurel.offline.replay.Shard.Harvest;
import dev.laurel.offline.scratch.Scratch;
import dev.laurel.offline.scratch.ScratchStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Folds rows on several threads, each with its share of the players. What they find is put back in
 * the order of the rows that caused it, so the result does not depend on how many there are.
 * Ordered achievements follow after the last row, in race order.
 */
public final class Replay implements AutoCloseable {
  // Lets a shard work ahead while another has a busy player.
  private static final int ROUNDS_IN_FLIGHT = 8;
  private static final int OUTCOMES_AT_ONCE = 10_000;

  private final List<Shard> shards = new ArrayList<>();
  private final int threads;
  private final @Nullable String followed;
  private final Scratch scratch;
  private final @Nullable ReplayedRaces races;
  private Consumer<Finding> listener = finding -> {};
  private long newest = Long.MIN_VALUE;

  /** {@code present} is the receipt of every row that does not give its own. */
  public Replay(Catalog catalog, long present, Resources budget) {
    this(catalog, present, budget, null);
  }

  /** Finds all that happens to one player, in a shard of their own, since that is slow. */
  public Replay(Catalog catalog, long present, Resources budget, @Nullable String followed) {
    this.followed = followed;
    threads = budget.threads();
    scratch = new Scratch(budget.scratch());
    int count = followed == null ? threads : threads + 1;
    long forRaces = catalog.anyOrdered() ? budget.progressBytes() / 2 : 0;
    long forShard = (budget.progressBytes() - forRaces) / count;
    for (int i = 0; i < count; i++) {
      shards.add(new Shard(catalog, i, new ScratchStore(scratch, (byte) i), present, forShard));
    }
    var store = new ScratchStore(scratch, (byte) count);
    races =
        catalog.anyOrdered()
            ? new ReplayedRaces(catalog, store, count, present, forRaces, this::toPlayer)
            : null;
    if (followed != null) {
      shards.get(threads).follow();
      if (races != null) {
        races.stage().explain(step -> listener.accept(new Finding.Stepped(step, true)));
      }
    }
  }

  /** Before the fold: shows scopes as events change them, to one watcher on each thread. */
  public void watch(Supplier<Consumer<Scope>> watchers) {
    shards.forEach(shard -> shard.stage().watch(watchers.get()));
  }

  /** Folds all the rows, and tells {@code tally} on this thread. */
  public void fold(Rows rows, Tally tally) {
    fold(rows, tally::found, tally::flush);
    shards.forEach(shard -> shard.addTotals(tally));
  }

  /** Folds all the rows. {@code idle} runs when nothing more may be found for a while. */
  public void fold(Rows rows, Consumer<Finding> findings, Runnable idle) {
    listener = findings;
    Deque<List<CompletableFuture<Harvest>>> inFlight = new ArrayDeque<>();
    for (List<Row> batch = rows.next(); !batch.isEmpty(); batch = rows.next()) {
      inFlight.add(deal(batch));
      while (inFlight.size() > ROUNDS_IN_FLIGHT || (!inFlight.isEmpty() && !rows.ready())) {
        gather(inFlight.remove());
      }
      if (inFlight.isEmpty()) {
        idle.run();
      }
    }
    while (!inFlight.isEmpty()) {
      gather(inFlight.remove());
    }
    if (races != null) {
      races.finish(shards.stream().map(Shard::dispatch).toList());
    }
  }

  private List<CompletableFuture<Harvest>> deal(List<Row> rows) {
    byte[] owners = new byte[rows.size()];
    for (int i = 0; i < owners.length; i++) {
      if (rows.get(i) instanceof Row.Good row) {
        owners[i] = shardOf(row.event().player());
        if (races != null && row.stamp() != null) {
          races.saw(row.stamp());
        }
      } else if (rows.get(i) instanceof Row.Voided row) {
        owners[i] = shardOf(row.original().event().player());
      } else if (rows.get(i) instanceof Row.Amended row) {
        owners[i] = shardOf(row.amendment().player());
      }
    }
    return shards.stream().map(shard -> shard.fold(rows, owners)).toList();
  }

  /** Goes by the high bits of a scrambled hash, as each shard's own tables go by the low ones. */
  private byte shardOf(String player) {
    return player.equals(followed)
        ? (byte) threads
        : (byte) ((Integer.toUnsignedLong(player.hashCode() * 0x9E3779B9) * threads) >>> 32);
  }

  private void gather(List<CompletableFuture<Harvest>> round) {
    var all = new ArrayList<Found>();
    for (CompletableFuture<Harvest> pending : round) {
      Harvest harvest = Workers.await(pending);
      all.addAll(harvest.found());
      if (races != null) {
        harvest.contributions().forEach(races::hold);
      }
    }
    all.sort(Comparator.comparingInt(Found::row));
    tell(all);
  }

  private void toPlayer(Result result, Arrival arrival) {
    tell(shards.get(shardOf(result.player())).accept(result, arrival));
  }

  private void tell(List<Found> all) {
    all.forEach(found -> listener.accept(found.finding()));
  }

  /**
   * After the fold, visits every player and then everyone's progress in ordered achievements, which
   * stands as at the newest admitted event. Both come in no set order.
   */
  public void survey(Consumer<PlayerStage.Summary> players, Consumer<Progress> ordered) {
    for (Shard shard : shards) {
      shard
          .stage()
          .forEachPlayer(
              player -> {
                newest = player.events() == 0 ? newest : Math.max(newest, player.lastTime());
                players.accept(player);
              });
    }
    if (races != null) {
      races.stage().standings().forEachProgress(newest, ordered);
    }
  }

  /** After the fold, visits a player's unlocks and notices, newest first. */
  public void outcomes(String player, Consumer<Outcome> visitor) {
    PlayerStage stage = shards.get(shardOf(player)).stage();
    List<Outcome> some;
    long before = Long.MAX_VALUE;
    do {
      some = stage.log(player, before, OUTCOMES_AT_ONCE);
      for (Outcome outcome : some) {
        visitor.accept(outcome);
        before = outcome.sequence();
      }
    } while (some.size() == OUTCOMES_AT_ONCE);
  }

  /** After the fold, every scope that a player or owner has touched, as it stands at a time. */
  public List<Progress> progress(String holder, long now) {
    var all = new ArrayList<>(shards.get(shardOf(holder)).stage().progress(holder, now));
    if (races != null) {
      all.addAll(races.stage().standings().progress(holder, now));
    }
    return all;
  }

  @Override
  public void close() {
    shards.forEach(Shard::stop);
    scratch.close();
  }
}
