package dev.laurel.topology.internals;

import dev.laurel.engine.LaurelException;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.TopicPartitionMetadata;
import org.jspecify.annotations.Nullable;

/** Named numbers that a task commits with its offset. Kafka Streams has no public way to them. */
public final class OffsetNotes {
  private OffsetNotes() {}

  public static Function<String, @Nullable Long> in(OffsetAndMetadata committed) {
    return TopicPartitionMetadata.decode(committed.metadata()).processorMetadata()::get;
  }

  public static void put(ProcessingContext context, String name, long value) {
    // Without the note, whoever waits for a deploy or a race would wait for ever.
    if (!(context instanceof InternalProcessorContext<?, ?> task)) {
      throw LaurelException.failed(
          "Cannot commit %s through a %s. Use the Kafka Streams that Laurel came with."
              .formatted(name, context.getClass().getName()));
    }
    task.addProcessorMetadataKeyValue(name, value);
  }
}
