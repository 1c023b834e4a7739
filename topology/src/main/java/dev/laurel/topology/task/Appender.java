package dev.laurel.topology.task;

import dev.laurel.log.wire.Pointer;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a topic outside any transaction. In the events topic a repeat is harmless, whereas a
 * dead instance's open transaction would hide the partition from every reader. For one thread.
 */
public final class Appender {
  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private boolean pending;

  public Appender(Producer<byte[], byte[]> producer, String topic) {
    this.producer = producer;
    this.topic = topic;
  }

  public void point(int partition, Pointer pointer) {
    append(partition, null, pointer.encode());
  }

  void append(int partition, byte @Nullable [] key, byte[] value) {
    append(partition, key, value, List.of());
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  public // The callback keeps the failure.
  void append(int partition, byte @Nullable [] key, byte[] value, List<Header> headers) {
    pending = true;
    producer.send(
        new ProducerRecord<>(topic, partition, key, value, headers),
        (appended, exception) -> {
          if (exception != null) {
            failure.compareAndSet(null, exception);
          }
        });
  }

  /** Returns once the cluster has everything appended so far, or throws. */
  public void confirm() {
    if (pending) {
      producer.flush();
      Exception cause = failure.get();
      if (cause != null) {
        throw new KafkaException("Could not append to " + topic + ".", cause);
      }
      pending = false;
    }
  }
}
