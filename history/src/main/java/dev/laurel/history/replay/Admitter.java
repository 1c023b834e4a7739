package dev.laurel.history.replay;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  // Whether an event is admitted never depends on a declaration.
  private static final Catalog BARE =
      Catalog.outline(
          List.of(new CatalogFile("bare", "{game: any, events: {}, achievements: {}}")));

  private final Scratch scratch;
  private final PlayerStage stage;
  private final long heapBytes;

  public Admitter(Budget budget) {
    this(budget, null);
  }

  /** It goes on from what another has {@linkplain #save saved} in the store, if there is one. */
  public Admitter(Budget budget, @Nullable Store kept) {
    scratch = new Scratch(budget.scratch());
    heapBytes = budget.progressBytes();
    stage = new PlayerStage(BARE, kept == null ? scratch.store(0) : kept, new Unheard());
  }

  public void save() {
    stage.save();
  }

  public Admission offer(Event event, long receipt) {
    Admission admission = stage.accept(event, receipt);
    Shard.spillPast(heapBytes, stage);
    return admission;
  }

  /** Says which events come next. It changes nothing but speed. */
  public void expect(List<Event> events) {
    stage.expect(events);
  }

  /** After an erase, none of the player's events is a resend of an earlier one. */
  public void erase(String player) {
    stage.accept(Amendment.erase(player), 1, new Dispatch.Arrival(0, Dispatch.LIVE));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
