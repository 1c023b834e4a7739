package dev.laurel.engine.ordered;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Step;
import dev.laurel.engine.fold.Story;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.Store;
import java.util.function.Consumer;

/**
 * One partition of the ordered stage, as a state machine for one thread: batches from the player
 * stage in, {@link Result}s out. It holds each contribution until every partition of the player
 * stage has passed its race time by more than {@code settle}, so the results are the same however
 * the batches interleave and however the releases are sliced.
 */
public final class OrderedStage {
  private static final long NEVER = Long.MAX_VALUE;

  private final int partition;
  private final int sources;
  private final Consumer<Result> results;
  private final Holders<Backlog> backlogs;
  private final Ledgers ledgers;
  private final Agenda agenda;
  private final Story story = new Story();
  private Catalog catalog;
  private OrderedFold fold;

  /** For a player stage of {@code sources} partitions. It may share a store with one of them. */
  public OrderedStage(
      Catalog catalog, Store store, int partition, int sources, Consumer<Result> results) {
    this.catalog = catalog;
    this.partition = partition;
    this.sources = sources;
    this.results = results;
    backlogs = new Holders<>(store, 'B', Backlog::new);
    ledgers = new Ledgers(store);
    agenda = new Agenda(ledgers);
    fold = new OrderedFold(catalog, partition, ledgers, agenda, story, results);
  }

  /**
   * Holds a batch from a {@link Dispatch}. Like all but {@link #save}, it never writes the store.
   */
  public void accept(byte[] batch) {
    Backlog backlog = backlog();
    backlogs.changed(backlog);
    backlog.accept(batch, sources);
  }

  /**
   * Folds what is settled, up to about so many holders counted, timers ended or results given.
   *
   * @return whether more may be settled, in which case it is to be called again
   */
  public boolean release(int most) {
    Backlog backlog = backlog();
    long clock = backlog.slowestClock(sources);
    // No contribution still to come has a race time before this.
    long settled = clock == Long.MIN_VALUE ? clock : clock - catalog.settle();
    Lane live = backlog.lane(Dispatch.LIVE);
    Backlog.Import ended = backlog.nextImport();
    for (int done = 0; done < most; done++) {
      if (agenda.hasJobs()) {
        fold.work();
        done += OrderedFold.SLICE;
        continue;
      }
      boolean importing = ended != null && ended.instant() < Math.min(settled, live.earliest());
      long until = ended != null && importing ? ended.instant() : settled;
      // Live timers up to an import's instant end before it; its own end among its rows.
      Lane lane = ended != null && ended.begun() ? backlog.lane(ended.lane()) : live;
      long next = lane.earliest();
      if (agenda.nextTime() <= Math.min(next, until)) {
        fold.fire(agenda.takeTimer());
        continue;
      }
      if (!importing && next >= settled) {
        return false;
      }
      backlogs.changed(backlog);
      if (ended == null || !importing || (ended.begun() && next != NEVER)) {
        done += fold.take(lane.next(), importing);
      } else {
        backlog.advance(ended);
        ended = backlog.nextImport();
      }
    }
    return true;
  }

  /**
   * The receipt that every partition of the player stage must reach before anything more can be
   * released; the greatest long if nothing is waiting. Quiet partitions then need a tick. The least
   * long while a closing is half done, which needs nothing but {@link #release}.
   */
  public long waitsFor() {
    if (agenda.hasJobs()) {
      return Long.MIN_VALUE;
    }
    Backlog backlog = backlog();
    Backlog.Import ended = backlog.nextImport();
    long next = Math.min(agenda.nextTime(), backlog.lane(Dispatch.LIVE).earliest());
    next = ended == null ? next : Math.min(next, ended.instant());
    return next == NEVER ? NEVER : next + catalog.settle() + 1;
  }

  /** The latest receipt that a partition of the player stage has told of, or the least long. */
  public long clock(int source) {
    return backlog().clock(source);
  }

  /** The number of the import that is being folded, or {@link Dispatch#LIVE}. */
  public long lane() {
    Backlog.Import ended = backlog().nextImport();
    return ended != null && ended.begun() ? ended.lane() : Dispatch.LIVE;
  }

  public Standings standings() {
    return new Standings(catalog, ledgers);
  }

  public void save() {
    backlog().closeLanes();
    backlogs.save();
    ledgers.all().save();
  }

  /** How many records have changed since the last save. */
  public int unsaved() {
    return backlogs.unsaved() + ledgers.all().unsaved();
  }

  /** The estimated heap bytes of the live objects. */
  public long weight() {
    return backlogs.weight() + ledgers.all().weight();
  }

  /** Forgets saved live objects, the least used first. */
  public void shrinkTo(long bytes) {
    backlogs.shrinkTo(bytes / 4);
    ledgers.all().shrinkTo(bytes - backlogs.weight());
  }

  /** Goes on under a catalog of the same {@link Catalog#meaning}. */
  public void reword(Catalog next) {
    catalog = catalog.reworded(next);
    fold = new OrderedFold(catalog, partition, ledgers, agenda, story, results);
  }

  /** From now on, tells what each contribution does. */
  public void explain(Consumer<Step> steps) {
    story.tellTo(steps);
  }

  private Backlog backlog() {
    return backlogs.get("");
  }
}
