package dev.laurel.topology.internals;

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
    if (context instanceof InternalProcessorContext<?, ?> task) {
      task.addProcessorMetadataKeyValue(name, value);
    }
  }
}
