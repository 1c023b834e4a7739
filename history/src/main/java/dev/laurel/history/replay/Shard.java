package dev.laurel.history.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import dev.laurel.history.file.Row;
import dev.laurel.history.file.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A share of the players: their stage, and the one thread that runs it. */
final class Shard implements Outputs {
  private final Workers thread = new Workers("laurel-replay", 1);
  private final PlayerStage stage;
  private final long receipt;
  private final long heapBytes;
  private List<Finding> found = new ArrayList<>();
  private int row;
  private long resends;

  Shard(Catalog catalog, Store store, long receipt, long heapBytes) {
    this.stage = new PlayerStage(catalog, store, this);
    this.receipt = receipt;
    this.heapBytes = heapBytes;
  }

  /** Folds, after all earlier batches, the rows for which {@code owners} has {@code number}. */
  CompletableFuture<List<Finding>> fold(List<Row> rows, byte[] owners, int number) {
    return CompletableFuture.supplyAsync(
        () -> {
          found = new ArrayList<>();
          for (row = 0; row < owners.length; row++) {
            if (owners[row] == number) {
              fold(rows.get(row));
            }
          }
          spillIfHeavy();
          return found;
        },
        thread);
  }

  private void fold(Row next) {
    if (next instanceof Row.Good good) {
      resends += stage.accept(good.event(), receipt) == Admission.RESEND ? 1 : 0;
    } else if (next instanceof Row.Bad bad) {
      found.add(new Finding.Faulty(row, bad.problem()));
    }
  }

  private void spillIfHeavy() {
    if (stage.weight() > heapBytes) {
      stage.save();
      stage.shrinkTo(heapBytes / 2);
    }
  }

  /** Call it once every batch has been awaited. */
  void addTotals(Tally tally) {
    tally.resends(resends);
    stage.withoutValue().forEach(tally::withoutValue);
  }

  void stop() {
    thread.abandon();
  }

  @Override
  public void unlock(Unlock unlock) {
    found.add(new Finding.Unlocked(row, unlock));
  }

  @Override
  public void notice(Notice notice) {
    // Notices are for players who are playing now.
  }

  @Override
  public void problem(Event event, Problem problem) {
    found.add(new Finding.Faulty(row, problem));
  }
}
