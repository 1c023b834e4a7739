package dev.laurel.rewards;

import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Hands a game's committed unlocks to handlers, on threads of its own, each player's in order.
 *
 * <pre>{@code
 * RewardConsumer rewards =
 *     RewardConsumer.builder("zoo-keeper", "inventory")
 *         .bootstrapServers("kafka:9092")
 *         .database(dataSource::getConnection)
 *         .subscribe(On.reward("coins").transact((unlock, sql) -> wallets.add(sql, unlock)))
 *         .start();
 * }</pre>
 *
 * <p>No unlock is lost: one that keeps failing is {@linkplain Parking parked}, with that player's
 * later ones behind it. What was handled just before a process died is handled again, except by
 * {@link On#transact}.
 */
public final class RewardConsumer implements AutoCloseable {
  private final Delivery delivery;
  private final KafkaClients clients;
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicReference<@Nullable Throwable> fatal = new AtomicReference<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private volatile boolean caughtUp;

  RewardConsumer(
      Delivery delivery, KafkaClients clients, int concurrency, Consumer<FailedAttempt> onFailure) {
    this.delivery = delivery;
    this.clients = clients;
    // On the caller's thread, so that a wrong setting is thrown from `start`.
    Readers readers = Readers.open(clients, delivery.group());
    String name = "laurel-rewards-" + delivery.group().name();
    threads.add(new Thread(() -> dispatch(readers), name));
    var courier =
        new Courier(
            delivery.backlog(), delivery.recipient(), delivery.decoder(), onFailure, this::fail);
    for (int i = 1; i <= concurrency; i++) {
      var thread = new Thread(courier, name + "-handler-" + i);
      // A handler that never returns must not keep a process alive that has closed its consumer.
      thread.setDaemon(true);
      threads.add(thread);
    }
    threads.forEach(Thread::start);
  }

  /**
   * Begins the set-up.
   *
   * @param group the Kafka consumer group. Consumers in one group share the unlocks and must have
   *     the same handlers; each group gets every unlock, from the first
   */
  public static RewardConsumerBuilder builder(String game, String group) {
    return new RewardConsumerBuilder(new Group(new Topics(game), group));
  }

  private void dispatch(Readers readers) {
    try (readers;
        var writer = new StateWriter(clients, delivery.group())) {
      Dispatcher.run(delivery, readers, writer, now -> caughtUp = now);
    } catch (RuntimeException | Error failure) {
      fail(failure);
    }
    delivery.recipient().close();
    Throwable cause = fatal.get();
    if (cause == null) {
      stopped.complete(null);
    } else {
      LoggerFactory.getLogger(RewardConsumer.class)
          .error("The reward consumer `{}` has stopped.", delivery.group().name(), cause);
      stopped.completeExceptionally(cause);
    }
  }

  private void fail(Throwable cause) {
    fatal.compareAndSet(null, cause);
    delivery.backlog().stop();
  }

  /** Adds a handler, which gets what has not been handled yet. */
  public void subscribe(Subscription subscription) {
    subscriptions().add(subscription);
    delivery.backlog().resume();
  }

  /**
   * Removes a handler; a call that has begun goes on. With none left, the consumer waits.
   *
   * @return whether it was subscribed
   */
  public boolean unsubscribe(Subscription subscription) {
    return subscriptions().remove(subscription);
  }

  private Subscriptions subscriptions() {
    if (delivery.recipient() instanceof Subscriptions subscriptions) {
      return subscriptions;
    }
    throw new IllegalStateException("A consumer of batches has one handler, and no others.");
  }

  /** What the whole group has parked. */
  public Parking parking() {
    return new Parking(delivery.group(), clients);
  }

  /** Whether, a moment ago, all that its partitions held was handled or parked, and committed. */
  public boolean isCaughtUp() {
    return caughtUp;
  }

  /** Completes after {@link #close} or, with the cause, when the consumer cannot go on. */
  public CompletableFuture<Void> stopped() {
    return stopped.copy();
  }

  /**
   * Lets the running handlers finish, for up to 40 s, commits and leaves the group.
   *
   * @throws java.util.concurrent.CompletionException if the consumer had failed, or cannot commit
   */
  @Override
  public void close() {
    delivery.backlog().stop();
    if (!threads.contains(Thread.currentThread())) {
      stopped.join();
    }
  }
}
