package dev.laurel.rewards;

import dev.laurel.rewards.Backlog.Setback;
import dev.laurel.rewards.Schedule.Batch;
import dev.laurel.schemas.Unlock;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** What each handler thread does: carries batches from the backlog to the recipient. */
record Courier(
    Backlog backlog,
    Recipient recipient,
    Decoder decoder,
    Consumer<FailedAttempt> onFailure,
    Consumer<Throwable> onFatal)
    implements Runnable {

  @Override
  public void run() {
    try {
      int most = recipient.largestBatch();
      for (Batch batch = backlog.take(most); batch != null; batch = backlog.take(most)) {
        carry(batch);
        // A handler's interrupt is about that call, not about the consumer.
        Thread.interrupted();
      }
    } catch (InterruptedException | RuntimeException | Error fatal) {
      onFatal.accept(fatal);
    }
  }

  private void carry(Batch batch) {
    try {
      // A parcel that can be skipped has failed, and so travels alone.
      if (!batch.parcels().get(0).skipped) {
        recipient.receive(batch.parcels());
      }
    } catch (StopException | Error fatal) {
      onFatal.accept(fatal);
      backlog.abandon(batch);
      return;
    } catch (Exception failure) {
      Setback setback = backlog.failed(batch, failure);
      if (setback != null) {
        report(batch, setback, failure);
      }
      return;
    }
    backlog.succeeded(batch);
  }

  private @Nullable Unlock unlockOf(Message message) {
    try {
      Object content = decoder.decodeIfReadable(message.notice(), message.value());
      return content instanceof Unlock unlock ? unlock : null;
    } catch (RetriableException registryDown) {
      return null;
    }
  }

  private void report(Batch batch, Setback setback, Exception cause) {
    Message message = batch.parcels().get(0).message;
    Trouble trouble = setback.trouble();
    onFailure.accept(
        new FailedAttempt(
            unlockOf(message),
            message.player(),
            batch.lines().get(0).lane.partition,
            message.offset(),
            trouble == null ? 0 : trouble.attempts(),
            trouble != null && trouble.parked(),
            setback.retryIn(),
            cause));
  }
}
