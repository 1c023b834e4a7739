package dev.laurel.topology;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.history.log.EventDecoder;
import dev.laurel.history.log.Pointer;
import dev.laurel.schemas.Topics;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One partition of the events topic: which of its records are folded there, now and again. */
final class Partition {
  private final Instance instance;
  private final int number;

  Partition(Instance instance, int number) {
    this.instance = instance;
    this.number = number;
  }

  int number() {
    return number;
  }

  boolean folds(Event event) {
    return home(event) == number && pointer(event) == null;
  }

  int home(Event event) {
    return Topics.partition(event.player(), instance.partitions());
  }

  /** A forged pointer is none: it goes on as an event, to be rejected for its reserved type. */
  @Nullable Pointer pointer(Event event) {
    Pointer pointer = Pointer.in(event);
    return pointer != null && instance.commands().vouchesFor(pointer) ? pointer : null;
  }

  /** Visits the journal's events before this offset, with the receipts that they had. */
  void replayJournal(Bookmark bookmark, long end, ObjLongConsumer<Event> fold) {
    if (!bookmark.hasJournal()) {
      return;
    }
    var replay = new JournalReplay(bookmark, end, fold);
    instance.log().read(number, bookmark.journalOffset(), bookmark.offset() + 1, replay::visit);
    if (!replay.sawFirst || !replay.sawLast) {
      instance
          .remarks()
          .accept(
              ("%s has lost events of partition %d, from offset %d, before the progress that"
                      + " they made was saved. That is lost too, and their unlocks may be published again"
                      + " under the same ids.")
                  .formatted(instance.topics().events(), number, bookmark.journalOffset()));
    }
  }

  private final class JournalReplay {
    private final EventDecoder decoder = new EventDecoder();
    private final Bookmark bookmark;
    private final long end;
    private final ObjLongConsumer<Event> fold;
    private long receipt;
    private boolean sawFirst;
    private boolean sawLast;

    JournalReplay(Bookmark bookmark, long end, ObjLongConsumer<Event> fold) {
      this.end = end;
      this.bookmark = bookmark;
      this.fold = fold;
      this.receipt = bookmark.journalReceipt();
    }

    void visit(ConsumerRecord<byte[], byte[]> record) {
      // Only a topic made anew has a later record here, and the task has yet to see it.
      if (record.timestamp() > bookmark.receipt()) {
        return;
      }
      sawFirst |= record.offset() == bookmark.journalOffset();
      sawLast |= record.offset() == bookmark.offset();
      receipt = Math.max(receipt, record.timestamp());
      Event event;
      try {
        event = decoder.decode(record.value());
      } catch (BadEventException rejectedAtTheTime) {
        return;
      }
      if (record.offset() < end && folds(event)) {
        fold.accept(event, receipt);
      }
    }
  }
}
