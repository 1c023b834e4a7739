package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.ordered.Dispatch;
import dev.laurel.engine.ordered.Result;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.AvroForms;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Entry;
import dev.laurel.history.log.Pointer;
import dev.laurel.history.log.ResultSeal;
import dev.laurel.history.log.Tick;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/** The player stage of one partition. */
final class PlayerTask implements Task {
  private static final Duration POINTER_CHECK = Duration.ofSeconds(2);
  // Each telling is a record to every ordered task, and a race settles up to this much later.
  private static final long CLOCK_MILLIS = 125;

  private final Instance instance;
  private final Partition partition;
  private final Bookmark bookmark;
  private final JournaledStage stage;
  private final Publisher publisher;
  private final Appender appender;
  private final WriteBehind writeBehind;
  private final Cancellable pointerCheck;
  private int pointed = -1;
  private long clockDue = Long.MIN_VALUE;

  PlayerTask(ProcessorContext<byte[], byte[]> context, Store store, Instance instance) {
    this.instance = instance;
    partition = new Partition(instance, context.taskId().partition());
    bookmark = Bookmark.read(store);
    // Command 0 holds from the start of the log, even before its pointer.
    Catalog catalog = instance.commands().catalog(Math.max(0, bookmark.command()));
    publisher = new Publisher(context, instance.observer(), instance.commands().encodings());
    stage = new JournaledStage(catalog, store, bookmark, partition, publisher::dispatch);
    appender = new Appender(instance.producer(), instance.topics().events());
    writeBehind =
        new WriteBehind(
            context, stage, instance.workload(), instance.policy(), instance.partitions());
    instance.workload().join();
    pointerCheck =
        context.schedule(POINTER_CHECK, PunctuationType.WALL_CLOCK_TIME, now -> mendPointer());
  }

  @Override
  public void process(List<ConsumerRecord<byte[], byte[]>> batch) {
    writeBehind.beforeBatch();
    for (int from = 0; from < batch.size(); from += PlayerStage.READ_AHEAD) {
      handle(batch.subList(from, Math.min(batch.size(), from + PlayerStage.READ_AHEAD)));
    }
    if (bookmark.receipt() >= clockDue) {
      stage.tellClock();
      clockDue = bookmark.receipt() + CLOCK_MILLIS;
    }
    stage.flush();
    writeBehind.afterBatch();
  }

  private void handle(List<ConsumerRecord<byte[], byte[]>> records) {
    var entries = new Entry[records.size()];
    var events = new ArrayList<Event>(entries.length);
    for (int i = 0; i < entries.length; i++) {
      entries[i] = partition.read(records.get(i));
      if (entries[i] instanceof Entry.Played played) {
        events.add(played.event());
      }
    }
    stage.expect(events);
    for (int i = 0; i < entries.length; i++) {
      ConsumerRecord<byte[], byte[]> record = records.get(i);
      if (bookmark.advance(record.offset(), record.timestamp())) {
        handle(entries[i], record);
      }
    }
  }

  private void handle(Entry entry, ConsumerRecord<byte[], byte[]> record) {
    if (entry instanceof Entry.Played played) {
      fold(entry, played.event(), record, Dispatch.LIVE);
    } else if (entry instanceof Entry.Settled settled) {
      fold(entry, subject(settled.result()), record, settled.lane());
    } else if (entry instanceof Entry.Misplaced misplaced) {
      sendHome(misplaced, record.value());
    } else if (entry instanceof Entry.Unreadable unreadable) {
      publisher.reject(unreadable.problem(), null, record, bookmark.receipt(), Dispatch.LIVE);
    } else if (entry instanceof Pointer pointer) {
      apply((int) pointer.sequence());
    } else if (entry instanceof Tick) {
      clockDue = Long.MIN_VALUE;
    }
  }

  private void fold(Entry entry, Event subject, ConsumerRecord<byte[], byte[]> record, long lane) {
    Admission admission = stage.accept(entry, subject);
    instance.observer().accepted(record, admission, stage.results().outcomes());
    if (!stage.results().isEmpty()) {
      publisher.publish(stage.results(), subject, record, bookmark.receipt(), lane);
    }
  }

  /** The event that a reject of this result would name. */
  private static Event subject(Result result) {
    return result instanceof Result.Reported reported
        ? reported.event()
        : ResultSeal.envelope(result);
  }

  private void sendHome(Entry.Misplaced misplaced, byte[] value) {
    Event event = misplaced.event();
    // With a key added, the very largest JSON would not fit. Avro within the limits always does.
    byte[] copy = value.length <= Publisher.LARGEST_VALUE ? value : AvroForms.encode(event);
    appender.append(misplaced.home(), Topics.key(event.player()), copy);
  }

  private void apply(int sequence) {
    int before = bookmark.command();
    if (sequence > before) {
      stage.apply(sequence, instance.commands().catalog(sequence));
      instance.commands().upTo(sequence).importsEnded(before, sequence).forEach(stage::endImport);
    }
  }

  /**
   * The sender of a command may have died before it reached this partition. A repeated pointer also
   * serves as the record that lets a quiet task save what it restored.
   */
  private void mendPointer() {
    Command latest = instance.commands().latest();
    if (latest.sequence() > pointed
        && (latest.sequence() > bookmark.command() || writeBehind.awaitsRecord())) {
      appender.point(partition.number(), latest.pointer());
      appender.confirm();
      pointed = latest.sequence();
    }
  }

  @Override
  public void beforeCommit() {
    appender.confirm();
    writeBehind.beforeCommit();
  }

  @Override
  public void close() {
    pointerCheck.cancel();
    writeBehind.close();
    instance.workload().leave();
    instance.observer().closed(stage.withoutValue());
  }
}
