package dev.laurel.history.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.history.file.Row;
import dev.laurel.history.file.Rows;
import dev.laurel.history.file.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Folds rows on several threads, each with its share of the players. What they find is put back in
 * the order of the rows that caused it, so the result does not depend on how many there are.
 */
public final class Replay implements AutoCloseable {
  /** A batch of rows, and what each shard will have found in it. */
  private record Round(List<Row> rows, List<CompletableFuture<List<Finding>>> findings) {}

  // Lets a shard work ahead while another has a busy player.
  private static final int ROUNDS_IN_FLIGHT = 8;

  private final List<Shard> shards = new ArrayList<>();
  private final Scratch scratch;

  /** {@code receipt} stands for the time at which every row was received. */
  public Replay(Catalog catalog, long receipt, Budget budget) {
    scratch = new Scratch(budget.scratch());
    for (int i = 0; i < budget.threads(); i++) {
      var store = new ScratchStore(scratch, (byte) i);
      shards.add(new Shard(catalog, store, receipt, budget.progressBytes() / budget.threads()));
    }
  }

  /** Folds all the rows, and tells {@code tally} on this thread. */
  public void fold(Rows rows, Tally tally) {
    Deque<Round> inFlight = new ArrayDeque<>();
    for (List<Row> batch = rows.next(); !batch.isEmpty(); batch = rows.next()) {
      inFlight.add(deal(batch));
      while (inFlight.size() > ROUNDS_IN_FLIGHT || (!inFlight.isEmpty() && !rows.ready())) {
        report(inFlight.remove(), tally);
      }
      if (inFlight.isEmpty()) {
        tally.flush();
      }
    }
    inFlight.forEach(round -> report(round, tally));
    for (Shard shard : shards) {
      shard.addTotals(tally);
    }
  }

  private Round deal(List<Row> rows) {
    byte[] owners = new byte[rows.size()];
    for (int i = 0; i < owners.length; i++) {
      owners[i] = rows.get(i) instanceof Row.Good row ? shardOf(row.event().player()) : 0;
    }
    var findings = new ArrayList<CompletableFuture<List<Finding>>>();
    for (int i = 0; i < shards.size(); i++) {
      findings.add(shards.get(i).fold(rows, owners, i));
    }
    return new Round(rows, findings);
  }

  /** Goes by the high bits of a scrambled hash, as each shard's own tables go by the low ones. */
  private byte shardOf(String player) {
    return (byte) ((Integer.toUnsignedLong(player.hashCode() * 0x9E3779B9) * shards.size()) >>> 32);
  }

  private static void report(Round round, Tally tally) {
    var all = new ArrayList<Finding>();
    round.findings().forEach(found -> all.addAll(Workers.await(found)));
    all.sort(Comparator.comparingInt(Finding::row));
    for (Finding finding : all) {
      if (finding instanceof Finding.Unlocked unlocked) {
        tally.unlock(unlocked.unlock());
      } else if (finding instanceof Finding.Faulty faulty) {
        tally.problem(round.rows().get(faulty.row()).where(), faulty.problem());
      }
    }
  }

  @Override
  public void close() {
    shards.forEach(Shard::stop);
    scratch.close();
  }
}
