package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.StateException;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.Entry;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;

/**
 * A player stage that is durable without writing its players. The fold is deterministic, so the
 * saved players and the events since then give the live ones back. Those events are in the log
 * already: storing the bookmark is enough.
 */
final class JournaledStage implements Journaled {
  private static final Dispatch.Sink NOWHERE = (partition, batch) -> {};

  private final Store store;
  private final Bookmark bookmark;
  private final Partition partition;
  private final Dispatch.Sink ordered;
  private final Results results = new Results();
  private Catalog catalog;
  private PlayerStage stage;
  private Dispatch dispatch;
  private long journalEvents;
  private long dispatchedTo;

  JournaledStage(
      Catalog catalog, Store store, Bookmark bookmark, Partition partition, Dispatch.Sink ordered) {
    this.catalog = catalog;
    this.store = store;
    this.bookmark = bookmark;
    this.partition = partition;
    this.ordered = ordered;
    dispatchedTo = bookmark.offset();
    refold(bookmark.offset() + 1);
  }

  /** Folds the event or result at the bookmark, and leaves what it gave in the results. */
  Admission accept(Entry entry, Event event) {
    results.clear();
    Admission admission;
    try {
      admission = fold(entry, bookmark.receipt());
    } catch (StateException | KafkaException storeFailure) {
      throw storeFailure;
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
      // Drops what the fold half did, and saves so that no journal holds this event.
      refold(bookmark.offset());
      flush();
      save();
      results.problem(
          event, new Problem(Reason.UNREADABLE, "Folding the event failed with " + failure + "."));
      return Admission.REJECTED;
    }
    bookmark.extendJournal();
    journalEvents++;
    return admission;
  }

  private Admission fold(Entry entry, long receipt) {
    if (entry instanceof Entry.Played played) {
      long lane = partition.lane(played, bookmark);
      return stage.accept(played.event(), new Dispatch.Arrival(receipt, lane));
    }
    if (entry instanceof Entry.Settled settled) {
      stage.accept(settled.result(), new Dispatch.Arrival(receipt, Dispatch.LIVE));
    }
    return Admission.ADMITTED;
  }

  void expect(List<Event> events) {
    stage.expect(events);
  }

  Results results() {
    return results;
  }

  /** Tells the ordered stage, if there is one, how far time has come here. */
  void tellClock() {
    if (catalog.anyOrdered()) {
      dispatch.clock(bookmark.receipt());
      flush();
    }
  }

  void endImport(long lane) {
    if (catalog.anyOrdered()) {
      dispatch.endImport(lane, bookmark.receipt());
      flush();
    }
  }

  /** Sends on what has gathered for the ordered stage. No commit may come before this. */
  void flush() {
    if (catalog.anyOrdered()) {
      dispatch.flush(ordered);
      dispatchedTo = bookmark.offset();
    }
  }

  @Override
  public void mark() {
    bookmark.write(store);
  }

  @Override
  public void save() {
    stage.save();
    journalEvents = 0;
    bookmark.endJournal();
    mark();
  }

  @Override
  public long weight() {
    return stage.weight();
  }

  @Override
  public long room(long share) {
    return share;
  }

  @Override
  public void shrinkTo(long bytes) {
    stage.shrinkTo(bytes);
  }

  /** A journal is refolded under one command, so it ends at the next. */
  void apply(int command, Catalog sameMeaning) {
    flush();
    bookmark.applied(command);
    save();
    stage.reword(sameMeaning);
    catalog = sameMeaning;
  }

  @Override
  public boolean hasJournal() {
    return bookmark.hasJournal();
  }

  @Override
  public long journalEvents() {
    return journalEvents;
  }

  @Override
  public int unsaved() {
    return stage.unsaved();
  }

  @Override
  public long spared() {
    return stage.unsaved();
  }

  Map<String, Long> withoutValue() {
    return stage.withoutValue();
  }

  /** Of all that this gives, only the contributions that have not been sent yet are kept. */
  private void refold(long end) {
    dispatch = new Dispatch(catalog, partition.number(), partition.count());
    stage = new PlayerStage(catalog, store, results, dispatch);
    results.clear();
    partition.replayJournal(
        bookmark,
        end,
        (entry, offset, receipt) -> {
          fold(entry, receipt);
          results.clear();
          if (catalog.anyOrdered() && offset <= dispatchedTo) {
            dispatch.flush(NOWHERE);
          }
        });
  }
}
