package dev.laurel.log.send;

import dev.laurel.engine.event.Event;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Events whose sender waits for them together. Their failure is not that of other batches. */
public final class SendBatch {
  private final BiConsumer<Event, Callback> producer;
  private final Callback callback = (place, exception) -> answered(exception);
  private final CompletableFuture<@Nullable Void> stored = new CompletableFuture<>();
  // The answers still due from Kafka, plus one until the batch is finished.
  private final AtomicInteger awaited = new AtomicInteger(1);
  private volatile @Nullable Exception failure;

  SendBatch(BiConsumer<Event, Callback> producer) {
    this.producer = producer;
  }

  /** Sends the event, unless an earlier one is known to have failed. */
  public void add(Event event) {
    if (failure == null) {
      awaited.incrementAndGet();
      try {
        producer.accept(event, callback);
      } catch (KafkaException | IllegalStateException closed) {
        answered(closed);
      }
    }
  }

  /**
   * Completes, perhaps on the producer's thread, once Kafka has answered for every event. It fails
   * with {@link EventWriter.NotStored} unless all are stored.
   */
  public CompletableFuture<@Nullable Void> finish() {
    answered(null);
    return stored;
  }

  private void answered(@Nullable Exception exception) {
    if (exception != null) {
      failure = exception;
    }
    if (awaited.decrementAndGet() == 0) {
      Exception cause = failure;
      if (cause == null) {
        stored.complete(null);
      } else {
        stored.completeExceptionally(new EventWriter.NotStored(cause));
      }
    }
  }
}
