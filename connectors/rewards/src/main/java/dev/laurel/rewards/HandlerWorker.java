package dev.laurel.rewards;

import dev.laurel.rewards.delivery.ConsumerContext;
import dev.laurel.rewards.delivery.FailureHistory;
import dev.laurel.rewards.delivery.PendingMessage;
import dev.laurel.rewards.delivery.RawMessage;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.Unlock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The loop of each handler thread: takes a batch from the queue, handles it, and reports back. */
record HandlerWorker(
    ConsumerContext context,
    int largestBatch,
    Handler<List<PendingMessage>> handler,
    Consumer<FailedAttempt> onFailure) {

  /** Returns once the queue is stopped. */
  void run(Consumer<Throwable> onFatal) {
    try {
      for (List<PendingMessage> batch; (batch = context.queue().take(largestBatch)) != null; ) {
        handle(batch, onFatal);
        // A handler's interrupt is about that call, not about the consumer.
        Thread.interrupted();
      }
    } catch (InterruptedException | RuntimeException | Error fatal) {
      onFatal.accept(fatal);
    }
  }

  private void handle(List<PendingMessage> batch, Consumer<Throwable> onFatal) {
    try {
      List<PendingMessage> due = due(batch);
      if (!due.isEmpty()) {
        handler.handle(due);
      }
    } catch (StopException | Error fatal) {
      onFatal.accept(fatal);
      context.queue().abandon(batch);
      return;
    } catch (Exception failure) {
      failed(
          batch,
          failure instanceof RegistryException
              ? new UnavailableException(String.valueOf(failure.getMessage()), failure)
              : failure);
      return;
    }
    context.queue().succeeded(batch);
  }

  private List<PendingMessage> due(List<PendingMessage> batch) {
    try {
      return context.filter().due(batch);
    } catch (KafkaException down) {
      throw new UnavailableException(String.valueOf(down.getMessage()), down);
    }
  }

  private void failed(List<PendingMessage> batch, Exception cause) {
    Duration retryAfter = cause instanceof UnavailableException down ? down.retryAfter() : null;
    var retry = context.queue().failed(batch, FailedAttempt.reason(cause), retryAfter);
    if (retry != null) {
      RawMessage message = batch.get(0).message;
      FailureHistory history = retry.history();
      onFailure.accept(
          new FailedAttempt(
              unlockOf(message),
              message.player(),
              retry.partition(),
              message.offset(),
              history == null ? 0 : history.attempts(),
              history != null && history.parked(),
              retry.retryIn(),
              cause));
    }
  }

  private @Nullable Unlock unlockOf(RawMessage message) {
    try {
      Object content = context.decoder().decodeIfReadable(message.topic(), message.value());
      return content instanceof Unlock unlock ? unlock : null;
    } catch (RegistryException registryDown) {
      return null;
    }
  }
}
