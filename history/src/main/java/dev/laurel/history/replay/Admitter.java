package dev.laurel.history.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;

/** The engine's admission alone: a player stage with no achievements, which spills to disk. */
public final class Admitter implements AutoCloseable {
  private static final class Unheard implements Outputs {
    @Override
    public void unlock(Unlock unlock) {}

    @Override
    public void notice(Notice notice) {}

    @Override
    public void problem(Event event, Problem problem) {}
  }

  private final Scratch scratch;
  private final PlayerStage stage;
  private final long heapBytes;

  public Admitter(Catalog catalog, Budget budget) {
    scratch = new Scratch(budget.scratch());
    heapBytes = budget.progressBytes();
    var store = new ScratchStore(scratch, (byte) 0);
    stage = new PlayerStage(Catalog.outline(catalog.files()), store, new Unheard());
  }

  public Admission offer(Event event, long receipt) {
    Admission admission = stage.accept(event, receipt);
    Shard.spillPast(heapBytes, stage);
    return admission;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
