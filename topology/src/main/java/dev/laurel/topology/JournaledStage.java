package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.StateException;
import dev.laurel.engine.state.Store;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;

/**
 * A player stage that is durable without writing its players. The fold is deterministic, so the
 * saved players and the events since then give the live ones back. Those events are in the log
 * already: storing the bookmark is enough.
 */
final class JournaledStage {
  private final Store store;
  private final Bookmark bookmark;
  private final Partition partition;
  private final Results results = new Results();
  private Catalog catalog;
  private PlayerStage stage;
  private long journalEvents;

  JournaledStage(Catalog catalog, Store store, Bookmark bookmark, Partition partition) {
    this.catalog = catalog;
    this.store = store;
    this.bookmark = bookmark;
    this.partition = partition;
    this.stage = refold(bookmark.offset() + 1);
  }

  /** Folds the event at the bookmark, and leaves what it gave in the results. */
  Admission accept(Event event) {
    results.clear();
    Admission admission;
    try {
      admission = stage.accept(event, bookmark.receipt());
    } catch (StateException | KafkaException storeFailure) {
      throw storeFailure;
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
      // Drops what the fold half did, and saves so that no journal holds this event.
      stage = refold(bookmark.offset());
      save();
      results.problem(
          event, new Problem(Reason.UNREADABLE, "Folding the event failed with " + failure + "."));
      return Admission.REJECTED;
    }
    bookmark.extendJournal();
    journalEvents++;
    return admission;
  }

  void expect(List<Event> events) {
    stage.expect(events);
  }

  Results results() {
    return results;
  }

  /** Makes the state durable cheaply, by noting how far the journal reaches. */
  void mark() {
    bookmark.write(store);
  }

  /** Makes the state durable by writing the changed players, which ends the journal. */
  void save() {
    stage.save();
    journalEvents = 0;
    bookmark.endJournal();
    mark();
  }

  /** The estimated heap bytes of the live players. */
  long weight() {
    return stage.weight();
  }

  /** Forgets saved players. */
  void shrinkTo(long bytes) {
    stage.shrinkTo(bytes);
  }

  /** A journal is refolded with one catalog, so it ends here. */
  void reword(Catalog sameMeaning) {
    save();
    stage.reword(sameMeaning);
    catalog = sameMeaning;
  }

  boolean hasJournal() {
    return bookmark.hasJournal();
  }

  long journalEvents() {
    return journalEvents;
  }

  int unsavedPlayers() {
    return stage.unsaved();
  }

  Map<String, Long> withoutValue() {
    return stage.withoutValue();
  }

  private PlayerStage refold(long end) {
    var restored = new PlayerStage(catalog, store, results);
    results.clear();
    partition.replayJournal(
        bookmark,
        end,
        (event, receipt) -> {
          restored.accept(event, receipt);
          results.clear();
        });
    return restored;
  }
}
