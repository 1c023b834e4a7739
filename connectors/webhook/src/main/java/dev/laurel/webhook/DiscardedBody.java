package dev.laurel.webhook;

import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;

/** Discards a response body, with a deadline. A request's own timeout covers only the headers. */
final class DiscardedBody implements HttpResponse.BodySubscriber<Void> {
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final long deadline;

  /** The deadline is by {@link System#nanoTime}. */
  DiscardedBody(long deadline) {
    this.deadline = deadline;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The client hears of the failure from getBody.
  public void onSubscribe(Flow.Subscription body) {
    ended
        .orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
        .whenComplete(
            (nothing, failure) -> {
              if (failure != null) {
                body.cancel();
              }
            });
    body.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(List<ByteBuffer> some) {}

  @Override
  public void onError(Throwable failure) {
    ended.completeExceptionally(failure);
  }

  @Override
  public void onComplete() {
    ended.complete(null);
  }

  @Override
  public CompletionStage<Void> getBody() {
    return ended;
  }
}
