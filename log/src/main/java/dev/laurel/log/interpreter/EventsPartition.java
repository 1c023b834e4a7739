package dev.laurel.log.interpreter;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.decode.EntryReader;
import dev.laurel.log.kafka.PartitionReader;
import dev.laurel.log.stall.Activity;
import dev.laurel.log.stall.Activity.Phase;
import dev.laurel.log.wire.Entry;
import dev.laurel.log.wire.Heartbeat;
import dev.laurel.schemas.Topics;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** One partition of the events topic: reads its records, for the first fold and for later ones. */
public final class EventsPartition {
  /** Ends the message of a failure after which the state cannot be trusted. */
  public static final String WAYS_OUT =
      "Restore a backup, or fold the log again with `laurel recover`. See docs/operations.md.";

  private final Topics topics;
  private final int number;
  private final int count;
  private final PartitionReader events;
  private final Consumer<String> remarks;
  private final EntryReader entries;
  private final KnownCommands commands;
  private final Activity activity;
  // Offsets of the records that it has read as set aside.
  private final Set<Long> passedOver = new HashSet<>();
  private Phase phase = Phase.LIVE;
  private int journalCommand;
  private @Nullable Set<String> only;

  public EventsPartition(
      Topics topics,
      int number,
      KnownCommands commands,
      PartitionReader events,
      Consumer<String> remarks,
      Activity activity) {
    this.commands = commands;
    this.activity = activity;
    this.topics = topics;
    this.number = number;
    this.events = events;
    this.remarks = remarks;
    count = commands.upTo(0).deploy().partitions();
    entries = new EntryReader(topics, number, commands::upTo);
  }

  public int number() {
    return number;
  }

  /** How many the topic has. */
  int count() {
    return count;
  }

  /** For a copy of some players: the records of all others then only move time on. */
  public void narrowTo(@Nullable Set<String> players) {
    only = players;
  }

  /** See {@link PartitionReader#firstSince}. */
  long firstSince(long time) {
    return events.firstSince(number, time);
  }

  public PartitionReader.Reader open() {
    return events.open(number);
  }

  public Entry read(ConsumerRecord<byte[], byte[]> record) {
    begin(record);
    Entry entry = entry(record);
    end();
    return only != null && isOutside(only, entry) ? new Heartbeat() : entry;
  }

  private static boolean isOutside(Set<String> players, Entry entry) {
    return entry instanceof Entry.Played played
        ? !players.contains(played.event().player())
        : entry instanceof Entry.Settled settled && !players.contains(settled.result().player());
  }

  private Entry entry(ConsumerRecord<byte[], byte[]> record) {
    Command.SetAside setAside = commands.setAsides().of(record);
    if (setAside == null || wasFoldedInJournal(record, setAside)) {
      return entries.decode(record);
    }
    passedOver.add(record.offset());
    return new Entry.Unreadable(setAside.problem());
  }

  /**
   * A journal must give back the state whose unlocks were published, so a record in it that was
   * folded before the task heard of its command is folded again. A task that has heard commits no
   * journal until it reaches the pointer.
   */
  private boolean wasFoldedInJournal(
      ConsumerRecord<byte[], byte[]> record, Command.SetAside setAside) {
    return phase == Phase.JOURNAL
        && setAside.sequence() > journalCommand
        && !setAside.evenIfFolded()
        && !passedOver.contains(record.offset());
  }

  /** Says that the thread turns to this record. A failure leaves it in hand, to be named. */
  public void begin(ConsumerRecord<byte[], byte[]> record) {
    activity.begin(phase, number, record);
  }

  public void end() {
    activity.end();
  }

  /** Runs a backfill's work, unless that is part of a journal. */
  public void inBackfill(Runnable work) {
    in(phase == Phase.JOURNAL ? phase : Phase.BACKFILL, work);
  }

  /** Runs the refold of a journal that lies under this command. */
  public void inJournal(int command, Runnable work) {
    journalCommand = command;
    in(Phase.JOURNAL, work);
  }

  private void in(Phase next, Runnable work) {
    Phase before = phase;
    phase = next;
    try {
      work.run();
    } finally {
      phase = before;
    }
  }

  public boolean isHome(String player) {
    return entries.isHome(player);
  }

  /** Stands for the record at an offset, where only its place matters. */
  public ConsumerRecord<byte[], byte[]> emptyRecord(long offset, long time) {
    return new ConsumerRecord<>(
        topics.events(),
        number,
        offset,
        time,
        TimestampType.LOG_APPEND_TIME,
        0,
        0,
        null,
        null,
        new RecordHeaders(),
        Optional.empty());
  }

  /** Throws if the group's offset has passed records that the state knows nothing of. */
  public void requireNothingBetween(long folded, long next) {
    if (next > folded + 1) {
      events.read(
          number,
          folded + 1,
          next,
          record -> {
            throw LaurelException.failed(
                ("The state of partition %d ends before offset %d of %s, but its group is at %d."
                        + " If someone moved that, move it back. If not, the changelog has lost"
                        + " records. %s")
                    .formatted(
                        number, record.offset(), topics.events(), next, EventsPartition.WAYS_OUT));
          });
    }
  }

  public PartitionReader topic() {
    return events;
  }

  /** Warns that the topic no longer has the journal that began at this offset. */
  public void reportLostJournal(long from) {
    remarks.accept(
        ("%s has lost events of partition %d, from offset %d, before the progress that"
                + " they made was saved. That is lost too, and their unlocks may be published again"
                + " under the same ids.")
            .formatted(topics.events(), number, from));
  }
}
