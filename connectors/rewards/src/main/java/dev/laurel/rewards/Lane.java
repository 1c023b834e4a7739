package dev.laurel.rewards;

import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** One partition's unlocks, handled in order. While one of them fails, those behind it wait. */
final class Lane {
  private static final UnlockSerde SERDE = new UnlockSerde();

  private final Delivery delivery;
  private final RecentIds recent;
  private final Queue<ConsumerRecord<byte[], byte[]>> waiting = new ArrayDeque<>();
  private long handledUpTo;

  // About the first waiting record.
  private int handlersServed;
  private int failures;
  private long retryAt;

  /** Records below {@code handledUpTo} only refresh the memory of ids. */
  Lane(Delivery delivery, long handledUpTo) {
    this.delivery = delivery;
    this.recent = new RecentIds(delivery.repeatWindow());
    this.handledUpTo = handledUpTo;
  }

  void add(List<ConsumerRecord<byte[], byte[]>> records) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (record.offset() >= handledUpTo) {
        waiting.add(record);
      } else {
        remember(record);
      }
    }
  }

  private void remember(ConsumerRecord<byte[], byte[]> record) {
    try {
      recent.add(decode(record).getId(), record.offset());
    } catch (SerializationException skippedByHand) {
      // Only an operator's reset of the offset gets past such a record, and it has no id to keep.
    }
  }

  /** The offset to commit: every handler has succeeded on all below it. */
  long handledUpTo() {
    return handledUpTo;
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  boolean isReady() {
    return !waiting.isEmpty() && (failures == 0 || System.nanoTime() - retryAt >= 0);
  }

  void handleNext() {
    ConsumerRecord<byte[], byte[]> record = waiting.element();
    Unlock unlock = null;
    try {
      unlock = decode(record);
      String id = unlock.getId();
      if (!recent.repeats(id, record.offset())) {
        serve(unlock);
      }
      recent.add(id, record.offset());
    } catch (Exception failure) {
      postpone(record, unlock, failure);
      return;
    }
    waiting.remove();
    handledUpTo = record.offset() + 1;
    handlersServed = 0;
    failures = 0;
  }

  /** Goes on from the handler that failed, so that those before it are not called twice. */
  private void serve(Unlock unlock) throws Exception {
    List<Subscription> subscriptions = delivery.subscriptions();
    for (; handlersServed < subscriptions.size(); handlersServed++) {
      Subscription subscription = subscriptions.get(handlersServed);
      if (subscription.wanted().test(unlock)) {
        subscription.handler().handle(unlock);
      }
    }
  }

  private void postpone(ConsumerRecord<?, ?> record, @Nullable Unlock unlock, Exception cause) {
    Duration wait = delivery.backoff().after(++failures);
    retryAt = System.nanoTime() + wait.toNanos();
    delivery
        .onFailure()
        .accept(
            new FailedAttempt(unlock, record.partition(), record.offset(), failures, wait, cause));
  }

  private static Unlock decode(ConsumerRecord<byte[], byte[]> record) {
    return SERDE.decode(record.value() == null ? new byte[0] : record.value());
  }
}
