package dev.laurel.rewards;

import dev.laurel.schemas.Topics;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a game's committed unlocks to handlers, on a thread of its own, each player's in order.
 *
 * <pre>{@code
 * RewardConsumer rewards =
 *     RewardConsumer.builder("zoo-keeper", "inventory")
 *         .bootstrapServers("kafka:9092")
 *         .subscribe(unlock -> inventory.add(unlock.getId(), unlock.getPlayer(), unlock.getReward()))
 *         .start();
 * }</pre>
 *
 * <p>An offset is committed only after every handler has succeeded, so no unlock is lost. What was
 * handled but not yet committed when a process died is handled again.
 */
public final class RewardConsumer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RewardConsumer.class);

  private final Dispatcher dispatcher;
  private final Thread thread;
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  private RewardConsumer(Dispatcher dispatcher, Topics topics) {
    this.dispatcher = dispatcher;
    this.thread = new Thread(() -> run(topics), "laurel-rewards-" + topics.game());
  }

  /**
   * Begins the set-up.
   *
   * @param group the Kafka consumer group. Consumers in one group share the unlocks and must have
   *     the same handlers; each group gets every unlock, from the first
   */
  public static RewardConsumerBuilder builder(String game, String group) {
    return new RewardConsumerBuilder(new Topics(game), group);
  }

  static RewardConsumer start(Dispatcher dispatcher, Topics topics) {
    var consumer = new RewardConsumer(dispatcher, topics);
    consumer.thread.start();
    return consumer;
  }

  private void run(Topics topics) {
    try {
      dispatcher.run(topics.unlocks());
      stopped.complete(null);
    } catch (RuntimeException | Error fatal) {
      LOG.error("The reward consumer of {} has stopped.", topics.game(), fatal);
      stopped.completeExceptionally(fatal);
    }
  }

  /** Completes after {@link #close} or, with the cause, when the consumer cannot go on. */
  public CompletableFuture<Void> stopped() {
    return stopped.copy();
  }

  /**
   * Lets the running handler finish, commits and leaves the group.
   *
   * @throws java.util.concurrent.CompletionException if the consumer had failed, or cannot commit
   */
  @Override
  public void close() {
    dispatcher.stop();
    if (!Thread.currentThread().equals(thread)) {
      stopped.join();
    }
  }
}
