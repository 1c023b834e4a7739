package dev.laurel.topology.task;

import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Admission;
import dev.laurel.engine.outcome.Outcome;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Sees what the topics do not show, for summaries and metrics. It is called from the stream threads
 * before they commit, so it sees work again that a failure made them repeat.
 */
public interface FoldObserver {
  FoldObserver NONE = new FoldObserver() {};

  /** The stage has taken this record's event. The list is valid only during the call. */
  default void accepted(
      ConsumerRecord<byte[], byte[]> record, Admission admission, List<Outcome> outcomes) {}

  /** What was accepted is an event of the game's, and not the ordered stage's result. */
  default void played(Admission admission, long receipt) {}

  /** An unlock or a notice has been published, whatever caused it. */
  default void published(Outcome outcome) {}

  /** A reject has been published for this record. */
  default void reported(ConsumerRecord<byte[], byte[]> record, Reason reason) {}

  /** A task has closed, having met this many expressions with no value, by achievement. */
  default void closed(Map<String, Long> withoutValue) {}
}
