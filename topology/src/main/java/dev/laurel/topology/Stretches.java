package dev.laurel.topology;

import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A topic, for reading a stretch of it again. */
@FunctionalInterface
interface Stretches {
  /** Visits in order what the partition still holds from one offset up to, not with, another. */
  void read(int partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> visitor);
}
