package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.state.Store;
import dev.laurel.history.log.AvroForms;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.EventDecoder;
import dev.laurel.history.log.Pointer;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/** The player stage of one partition, from the task's {@code init} to its {@code close}. */
final class PlayerTask implements AutoCloseable {
  private static final Duration POINTER_CHECK = Duration.ofSeconds(2);

  private final Instance instance;
  private final Partition partition;
  private final Bookmark bookmark;
  private final JournaledStage stage;
  private final EventDecoder decoder = new EventDecoder();
  private final Publisher publisher;
  private final Appender appender;
  private final WriteBehind writeBehind;
  private final Cancellable pointerCheck;
  private int pointed = -1;

  PlayerTask(ProcessorContext<byte[], byte[]> context, Store store, Instance instance) {
    this.instance = instance;
    partition = new Partition(instance, context.taskId().partition());
    bookmark = Bookmark.read(store);
    // Command 0 holds from the start of the log, even before its pointer.
    Catalog catalog = instance.commands().catalog(Math.max(0, bookmark.command()));
    stage = new JournaledStage(catalog, store, bookmark, partition);
    publisher = new Publisher(context, instance.observer());
    appender = new Appender(instance.producer(), instance.topics().events());
    writeBehind =
        new WriteBehind(
            context, stage, instance.workload(), instance.policy(), instance.partitions());
    pointerCheck =
        context.schedule(POINTER_CHECK, PunctuationType.WALL_CLOCK_TIME, now -> mendPointer());
  }

  void process(List<ConsumerRecord<byte[], byte[]>> batch) {
    writeBehind.beforeBatch();
    for (int from = 0; from < batch.size(); from += PlayerStage.READ_AHEAD) {
      handle(batch.subList(from, Math.min(batch.size(), from + PlayerStage.READ_AHEAD)));
    }
    writeBehind.afterBatch();
  }

  private void handle(List<ConsumerRecord<byte[], byte[]>> records) {
    var events = new ArrayList<Event>(records.size());
    var unreadable = new Problem[records.size()];
    for (int i = 0; i < unreadable.length; i++) {
      try {
        events.add(decoder.decode(records.get(i).value()));
      } catch (BadEventException bad) {
        unreadable[i] = bad.problem();
      }
    }
    stage.expect(events);
    for (int i = 0, next = 0; i < unreadable.length; i++) {
      ConsumerRecord<byte[], byte[]> record = records.get(i);
      Event event = unreadable[i] == null ? events.get(next++) : null;
      if (!bookmark.advance(record.offset(), record.timestamp())) {
        continue;
      }
      if (event == null) {
        publisher.reject(unreadable[i], null, record, bookmark.receipt());
      } else {
        handle(event, record);
      }
    }
  }

  private void handle(Event event, ConsumerRecord<byte[], byte[]> record) {
    if (partition.folds(event)) {
      fold(event, record);
      return;
    }
    Pointer pointer = partition.pointer(event);
    if (pointer != null) {
      apply((int) pointer.sequence());
    } else {
      sendHome(event, record.value());
    }
  }

  private void fold(Event event, ConsumerRecord<byte[], byte[]> record) {
    Admission admission = stage.accept(event);
    instance.observer().accepted(record, admission, stage.results().outcomes());
    if (!stage.results().isEmpty()) {
      publisher.publish(stage.results(), event, record, bookmark.receipt());
    }
  }

  private void sendHome(Event event, byte[] value) {
    // With a key added, the very largest JSON would not fit. Avro within the limits always does.
    byte[] copy = value.length <= Publisher.LARGEST_VALUE ? value : AvroForms.encode(event);
    appender.append(partition.home(event), Topics.key(event.player()), copy);
  }

  private void apply(int sequence) {
    if (sequence > bookmark.command()) {
      stage.reword(instance.commands().catalog(sequence));
      bookmark.applied(sequence);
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

  void beforeCommit() {
    appender.confirm();
    writeBehind.beforeCommit();
  }

  @Override
  public void close() {
    pointerCheck.cancel();
    writeBehind.close();
    instance.observer().closed(stage.withoutValue());
  }
}
