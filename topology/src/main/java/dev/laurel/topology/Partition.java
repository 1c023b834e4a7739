package dev.laurel.topology;

import dev.laurel.history.log.Entry;
import dev.laurel.history.log.EntryReader;
import dev.laurel.schemas.Topics;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One partition of the events topic: what its records are, now and again. */
final class Partition {

  private final Topics topics;
  private final int number;
  private final int count;
  private final Stretches events;
  private final Consumer<String> remarks;
  private final EntryReader entries;

  Partition(
      Topics topics,
      int number,
      KnownCommands commands,
      Stretches events,
      Consumer<String> remarks) {
    this.topics = topics;
    this.number = number;
    this.events = events;
    this.remarks = remarks;
    count = commands.upTo(0).deploy().partitions();
    entries = new EntryReader(topics, number, commands::upTo);
  }

  int number() {
    return number;
  }

  /** How many the topic has. */
  int count() {
    return count;
  }

  Stretches.Reader open() {
    return events.open(number);
  }

  Entry read(ConsumerRecord<byte[], byte[]> record) {
    return entries.read(record);
  }

  boolean isHome(String player) {
    return entries.isHome(player);
  }

  /** Throws if the group's offset has passed records that the state knows nothing of. */
  void requireNothingBetween(long folded, long next) {
    if (next > folded + 1) {
      events.read(
          number,
          folded + 1,
          next,
          record -> {
            throw PipelineException.failure(
                ("The state of partition %d ends before offset %d of %s, but its group is at %d."
                        + " If someone moved that, move it back. If not, the changelog has lost"
                        + " records. %s")
                    .formatted(
                        number, record.offset(), topics.events(), next, Provenance.WAYS_OUT));
          });
    }
  }

  /** Visits the journal's records. No command takes effect among them. */
  void replayJournal(Bookmark bookmark, Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
    if (!bookmark.readJournal(events, number, visitor)) {
      remarks.accept(
          ("%s has lost events of partition %d, from offset %d, before the progress that"
                  + " they made was saved. That is lost too, and their unlocks may be published again"
                  + " under the same ids.")
              .formatted(topics.events(), number, bookmark.journalOffset()));
    }
  }
}
