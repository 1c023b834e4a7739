package dev.laurel.topology;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.StateException;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.Entry;
import dev.laurel.history.log.Interpreter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * A player stage that is durable without writing its players. The fold is deterministic, so the
 * saved players and the events since then give the live ones back. Those events are in the log
 * already: storing the bookmark, and the {@link Slices} of any backfill, is enough.
 */
final class JournaledStage implements Journaled, AutoCloseable {
  private static final Dispatch.Sink NOWHERE = (partition, batch) -> {};

  private final KnownCommands commands;
  private final Store store;
  private final Bookmark bookmark;
  private final Slices slices;
  private final Partition partition;
  private final Dispatch.Sink ordered;
  private final Results results = new Results();
  private PartitionFold fold;
  private Interpreter interpreter;
  private Stretches.@Nullable Reader history;
  private long journalEvents;
  private long dispatchedTo;

  JournaledStage(
      KnownCommands commands,
      Store store,
      Bookmark bookmark,
      Partition partition,
      Dispatch.Sink ordered) {
    this.commands = commands;
    this.store = store;
    this.bookmark = bookmark;
    this.partition = partition;
    this.ordered = ordered;
    slices = new Slices(store);
    dispatchedTo = bookmark.offset();
    try {
      restore(bookmark.offset() + 1);
    } finally {
      close();
    }
  }

  /**
   * Takes the partition's next record, and leaves what it gave in the results.
   *
   * @return false if it has been handled before
   */
  boolean accept(Entry entry, long offset, long appendTime) {
    if (bookmark.isPast(offset, appendTime)) {
      return false;
    }
    results.clear();
    int command = bookmark.command();
    if (entry instanceof Entry.Played || entry instanceof Entry.Settled) {
      foldOrReject(entry, offset, appendTime);
    } else {
      interpreter.accept(entry, offset, appendTime);
    }
    if (bookmark.command() > command) {
      // A journal lies under one command, so it ends.
      flush();
      save();
      if (!isBackfilling()) {
        close();
      }
    }
    return true;
  }

  private void foldOrReject(Entry entry, long offset, long appendTime) {
    try {
      interpreter.accept(entry, offset, appendTime);
      bookmark.extendJournal();
      journalEvents++;
    } catch (StateException | KafkaException storeFailure) {
      throw storeFailure;
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError failure) {
      // Drops what the fold half did, and saves so that no journal holds this event.
      restore(offset);
      fold.trail().note(offset, false);
      flush();
      save();
      results.admission(Admission.REJECTED);
      fold.unreadable(
          new Problem(Reason.UNREADABLE, "Folding the event failed with " + failure + "."));
    }
  }

  /** Reads records that are about to be handled. */
  Entry[] read(List<ConsumerRecord<byte[], byte[]>> records) {
    return fold.read(records, type -> true, fold.stage()::expect);
  }

  Results results() {
    return results;
  }

  /** The command that last erased the player, or 0. */
  int erasedAt(String player) {
    return fold.stage().erasedAt(player);
  }

  void tellClock() {
    fold.tellClock();
  }

  /** Sends on what has gathered for the ordered stage. No commit may come before this. */
  void flush() {
    fold.dispatch().flush(ordered);
    dispatchedTo = bookmark.offset();
  }

  /** Takes an entry that is not in the log as if it came next, and stays at its offset. */
  void rehearse(Entry entry, long receipt) {
    long offset = bookmark.offset();
    results.clear();
    interpreter.accept(entry, offset + 1, receipt);
    bookmark.advance(offset, receipt);
  }

  boolean isBackfilling() {
    return fold.backfill() != null;
  }

  /**
   * Takes the backfill through the records that are at hand, and ends it at the bookmark.
   *
   * @param publish is given each record whose fold has left results
   * @return false if none were
   */
  boolean backfill(Consumer<ConsumerRecord<byte[], byte[]>> publish) {
    Backfill backfill = requireNonNull(fold.backfill());
    long before = backfill.offset();
    bookmark.backfills();
    partition.inBackfill(() -> advance(backfill, bookmark.offset() + 1, publish));
    slices.add(bookmark.offset(), backfill.offset());
    flush();
    if (backfill.offset() > bookmark.offset()) {
      fold.endBackfill();
      save();
      close();
    }
    return backfill.offset() > before;
  }

  private void advance(
      Backfill backfill, long to, Consumer<ConsumerRecord<byte[], byte[]>> publish) {
    history = history == null ? partition.open() : history;
    var records = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    long reached = history.readSome(backfill.offset(), to, records::add);
    journalEvents += records.size();
    results.clear();
    if (reached > backfill.offset()) {
      backfill.fold(
          records,
          reached,
          record -> {
            if (!results.isEmpty()) {
              publish.accept(record);
              results.clear();
            }
          });
    }
  }

  /** How many backfills are unfinished. */
  int backfills() {
    return fold.backfills();
  }

  /** The offset that the oldest of them has reached, or 0 without any. */
  long refoldedTo() {
    Backfill backfill = fold.backfill();
    return backfill == null ? 0 : backfill.offset();
  }

  Catalog catalog() {
    return fold.catalog();
  }

  @Override
  public void mark() {
    bookmark.write(store);
    slices.write(store);
  }

  @Override
  public void save() {
    fold.save();
    journalEvents = 0;
    bookmark.endJournal();
    slices.clear();
    mark();
  }

  @Override
  public long weight() {
    return fold.stage().weight();
  }

  @Override
  public long room(long share) {
    return share;
  }

  @Override
  public void shrinkTo(long bytes) {
    fold.stage().shrinkTo(bytes);
  }

  @Override
  public boolean hasJournal() {
    return bookmark.hasJournal() || !slices.all().isEmpty();
  }

  @Override
  public long journalEvents() {
    return journalEvents;
  }

  @Override
  public int unsaved() {
    return fold.stage().unsaved();
  }

  @Override
  public long spared() {
    return unsaved();
  }

  PlayerStage stage() {
    return fold.stage();
  }

  /** Of all that this gives, only the contributions that have not been sent yet are kept. */
  private void restore(long end) {
    fold = new PartitionFold(commands, partition, bookmark, store, results);
    interpreter = new Interpreter(commands::upTo, bookmark, fold);
    partition.inJournal(bookmark.command(), () -> foldJournal(end));
  }

  private void foldJournal(long end) {
    var left = new ArrayDeque<>(slices.all());
    boolean whole =
        bookmark.readJournal(
            partition.topic(),
            partition.number(),
            record -> {
              long offset = record.offset();
              if (offset >= end) {
                return;
              }
              restoreSlices(left, offset);
              Entry entry = partition.read(record);
              partition.begin(record);
              interpreter.accept(entry, offset, record.timestamp());
              partition.end();
              results.clear();
              if (offset <= dispatchedTo) {
                fold.dispatch().flush(NOWHERE);
              }
            });
    if (!whole) {
      partition.reportLostJournal(bookmark.journalOffset());
    }
    restoreSlices(left, Long.MAX_VALUE);
    results.clear();
  }

  private void restoreSlices(Queue<Slices.Slice> left, long before) {
    while (!left.isEmpty() && left.element().after() < before) {
      Backfill backfill = requireNonNull(fold.backfill());
      long reached = left.remove().reached();
      while (backfill.offset() < reached) {
        advance(backfill, reached, record -> {});
      }
      fold.dispatch().flush(NOWHERE);
    }
  }

  /** Lets go of the backfill's reader. It opens another if it needs one. */
  @Override
  public void close() {
    if (history != null) {
      history.close();
      history = null;
    }
  }
}
