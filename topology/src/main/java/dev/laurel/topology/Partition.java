package dev.laurel.topology;

import dev.laurel.history.log.Entry;
import dev.laurel.history.log.EntryReader;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition of the events topic: what its records are, now and again. */
final class Partition {
  /** Takes a record of the journal as it was taken the first time. */
  interface Refold {
    void fold(Entry entry, long offset, long receipt);
  }

  private final Instance instance;
  private final int number;
  private final EntryReader entries;

  Partition(Instance instance, int number) {
    this.instance = instance;
    this.number = number;
    entries = new EntryReader(instance.topics(), number, instance.commands()::upTo);
  }

  int number() {
    return number;
  }

  /** How many the topic has. */
  int count() {
    return instance.partitions();
  }

  Entry read(ConsumerRecord<byte[], byte[]> record) {
    return entries.read(record);
  }

  long lane(Entry.Played played, Bookmark bookmark) {
    return entries.lane(played, bookmark.command());
  }

  /** Visits the journal's records before this offset. No command takes effect among them. */
  void replayJournal(Bookmark bookmark, long end, Refold refold) {
    long[] receipt = {bookmark.journalReceipt()};
    boolean whole =
        bookmark.readJournal(
            instance.events(),
            number,
            record -> {
              receipt[0] = Math.max(receipt[0], record.timestamp());
              if (record.offset() < end) {
                refold.fold(read(record), record.offset(), receipt[0]);
              }
            });
    if (!whole) {
      instance
          .remarks()
          .accept(
              ("%s has lost events of partition %d, from offset %d, before the progress that"
                      + " they made was saved. That is lost too, and their unlocks may be published again"
                      + " under the same ids.")
                  .formatted(instance.topics().events(), number, bookmark.journalOffset()));
    }
  }
}
