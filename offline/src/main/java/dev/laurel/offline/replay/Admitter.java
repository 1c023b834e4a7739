package dev.laurel.offline.replay;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import dev.laurel.formats.row.Row;
import dev.laurel.offline.scratch.Scratch;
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

  public Admitter(Resources budget) {
    this(budget, null);
  }

  /** It goes on from what another has {@linkplain #save saved} in the store, if there is one. */
  public Admitter(Resources budget, @Nullable Store kept) {
    scratch = new Scratch(budget.scratch());
    heapBytes = budget.progressBytes();
    stage = new PlayerStage(BARE, kept == null ? scratch.store(0) : kept, new Unheard());
  }

  public void save() {
    stage.save();
  }

  /** The row must have a stamp. */
  public Admission offer(Row.Good row) {
    Admission admission = stage.accept(row.event(), requireNonNull(row.stamp()).arrival());
    stage.evictPast(heapBytes);
    return admission;
  }

  /** Says which events come next. It changes nothing but speed. */
  public void expect(List<Event> events) {
    stage.expect(events);
  }

  /** An erase changes what is admitted after it. */
  public void amend(Row.Amended row) {
    stage.accept(row.amendment(), row.command(), row.arrival());
  }

  /** Takes note of an erase that a store which it goes on from may have had. */
  public void recallErase(String player, int command) {
    stage.recall(Amendment.erase(player), command);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
