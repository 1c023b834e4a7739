package dev.laurel.topology;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Problem;
import dev.laurel.engine.outcome.Reason;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.history.log.AvroForms;
import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.Reject;
import dev.laurel.schemas.RejectReason;
import dev.laurel.schemas.RejectSerde;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.UnlockSerde;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Forwards unlocks, notices and rejects to their topics, each small enough for Kafka: one record
 * that the producer refused would fail the task's transaction again and again.
 */
final class Publisher {
  static final String UNLOCKS = "unlocks";
  static final String NOTICES = "notices";
  static final String REJECTS = "rejects";

  /** Leaves room for a key in a record of the size that Kafka takes by default. */
  static final int LARGEST_VALUE = 1_000_000;

  private static final int LONGEST_REWARD = 100_000;
  private static final int LONGEST_EXCERPT = 4096;
  private static final int MOST_SCOPE_PARTS = 32;
  private static final UnlockSerde UNLOCK = new UnlockSerde();
  private static final NoticeSerde NOTICE = new NoticeSerde();
  private static final RejectSerde REJECT = new RejectSerde();

  private final ProcessorContext<byte[], byte[]> context;
  private final FoldObserver observer;

  Publisher(ProcessorContext<byte[], byte[]> context, FoldObserver observer) {
    this.context = context;
    this.observer = observer;
  }

  /** What a catalog puts in every unlock cannot be cut, so it must fit from the start. */
  static void requireRoom(Catalog catalog) {
    for (var achievement : catalog.achievements()) {
      for (var tier : achievement.tiers()) {
        String fixed = achievement.id() + achievement.display().tags() + tier.reward();
        if (fixed.length() > LONGEST_REWARD) {
          throw PipelineException.refusal(
              "The reward and tags of `%s` take over %,d characters, too many for an unlock."
                  .formatted(cut(achievement.id()), LONGEST_REWARD));
        }
      }
    }
  }

  void publish(Results results, Event event, ConsumerRecord<byte[], byte[]> record, long receipt) {
    for (Outcome outcome : results.outcomes()) {
      boolean whole = outcome instanceof Unlock unlock ? send(unlock) : send((Notice) outcome);
      if (!whole) {
        String detail =
            ("An unlock or notice of `%s` was over %,d bytes, so it was published without its"
                    + " context and with long scope values cut. Capture less.")
                .formatted(outcome.achievement(), LARGEST_VALUE);
        reject(new Problem(Reason.SKIPPED, detail), event, record, receipt);
      }
    }
    for (Problem problem : results.problems()) {
      reject(problem, event, record, receipt);
    }
  }

  void reject(
      Problem problem, @Nullable Event event, ConsumerRecord<byte[], byte[]> record, long receipt) {
    byte[] value = record.value() == null ? new byte[0] : record.value();
    var reject =
        new Reject(
            RejectReason.valueOf(problem.reason().name()),
            cut(problem.detail()),
            problem.reason().counts(),
            event == null ? null : event.player(),
            event == null ? null : event.id(),
            event == null ? null : event.type(),
            record.partition(),
            record.offset(),
            Instant.ofEpochMilli(receipt),
            RejectSerde.original(value),
            value.length);
    byte[] key = event == null ? record.key() : Topics.key(event.player());
    forward(
        REJECTS, key == null || key.length > LONGEST_EXCERPT ? null : key, REJECT.encode(reject));
    observer.reported(record);
  }

  private boolean send(Unlock unlock) {
    var avro = AvroForms.toAvro(unlock);
    byte[] value = UNLOCK.encode(avro);
    boolean whole = value.length <= LARGEST_VALUE;
    if (!whole) {
      avro.setContext(Map.of());
      avro.setScope(cut(unlock.scope()));
      avro.setOwner(unlock.owner() == null ? null : cut(unlock.owner()));
      value = UNLOCK.encode(avro);
    }
    forward(UNLOCKS, Topics.key(unlock.player()), value);
    return whole;
  }

  private boolean send(Notice notice) {
    var avro = AvroForms.toAvro(notice);
    byte[] value = NOTICE.encode(avro);
    boolean whole = value.length <= LARGEST_VALUE;
    if (!whole) {
      avro.setScope(cut(notice.scope()));
      avro.setOwner(notice.owner() == null ? null : cut(notice.owner()));
      value = NOTICE.encode(avro);
    }
    forward(NOTICES, Topics.key(notice.player()), value);
    return whole;
  }

  /** Stamped with the present, or retention would take what an old log gives straight away. */
  private void forward(String sink, byte @Nullable [] key, byte[] value) {
    context.forward(new Record<>(key, value, context.currentSystemTimeMs()), sink);
  }

  private static List<String> cut(List<String> scope) {
    return scope.stream().limit(MOST_SCOPE_PARTS).map(Publisher::cut).toList();
  }

  private static String cut(String text) {
    return text.length() <= LONGEST_EXCERPT ? text : text.substring(0, LONGEST_EXCERPT);
  }
}
