package dev.laurel.rewards;

import static org.apache.kafka.clients.consumer.ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG;

import dev.laurel.rewards.delivery.ConsumerContext;
import dev.laurel.rewards.delivery.DeliveryFilter;
import dev.laurel.rewards.delivery.DeliveryQueue;
import dev.laurel.rewards.delivery.MessageDecoder;
import dev.laurel.rewards.delivery.PendingMessage;
import dev.laurel.rewards.delivery.RetryPolicy;
import dev.laurel.rewards.delivery.WarningLog;
import dev.laurel.rewards.kafka.KafkaClients;
import dev.laurel.rewards.kafka.RewardGroup;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.Unlock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link RewardConsumer}. */
public final class RewardConsumerBuilder {
  private static final int MOST_THREADS = 1024;

  private final RewardGroup group;
  private final Map<String, Object> kafka = new HashMap<>();
  private final List<Subscription> subscriptions = new ArrayList<>();
  private JdbcTransactions.@Nullable Connections connections;
  private Duration firstWait = Duration.ofMillis(100);
  private Duration longestWait = Duration.ofSeconds(30);
  private int attempts = 10;
  private Duration parkedRetry = Duration.ofMinutes(10);
  private int concurrency = 1;
  private int repeatWindow = 10_000;
  private long maxPendingBytes = 16 << 20;
  private @Nullable Consumer<FailedAttempt> onFailure;
  private @Nullable Consumer<String> onWarning;

  RewardConsumerBuilder(RewardGroup group) {
    this.group = group;
  }

  /** Sets the Kafka brokers, as {@code host:port} with commas between them. */
  public RewardConsumerBuilder bootstrapServers(String servers) {
    return kafkaSettings(Map.of(BOOTSTRAP_SERVERS_CONFIG, servers));
  }

  /**
   * Adds client settings, such as those for TLS and SASL. Those that would skip an unlock or pay an
   * aborted one (isolation, automatic commits, the offset reset) are ignored.
   */
  public RewardConsumerBuilder kafkaSettings(Map<String, ?> settings) {
    kafka.putAll(settings);
    return this;
  }

  /** Adds a handler. Those that transact run first, and the rest in the order of subscribing. */
  public RewardConsumerBuilder subscribe(Subscription subscription) {
    subscriptions.add(subscription);
    return this;
  }

  /** Adds a handler for every unlock. */
  public RewardConsumerBuilder subscribe(Handler<Unlock> handler) {
    return subscribe(On.everyUnlock().call(handler));
  }

  /** The database of {@link On#transact}. Each handler thread keeps one connection open. */
  public RewardConsumerBuilder database(JdbcTransactions.Connections connections) {
    this.connections = connections;
    return this;
  }

  /** How many players are served at once, each on a thread. By default 1. */
  public RewardConsumerBuilder concurrency(int threads) {
    require(threads >= 1 && threads <= MOST_THREADS, "The concurrency must be from 1 to 1,024");
    concurrency = threads;
    return this;
  }

  /** The wait after a failure, which doubles up to the longest. By default 100 ms and 30 s. */
  public RewardConsumerBuilder backoff(Duration first, Duration longest) {
    require(
        first.compareTo(Duration.ZERO) > 0 && longest.compareTo(first) >= 0,
        "The first wait (%s) must be above zero and at most the longest (%s)"
            .formatted(first, longest));
    firstWait = first;
    longestWait = longest;
    return this;
  }

  /** After how many failures an unlock is parked. By default 10. */
  public RewardConsumerBuilder parkAfter(int attempts) {
    require(attempts >= 1, "An unlock must get at least 1 attempt");
    this.attempts = attempts;
    return this;
  }

  /** How often a parked unlock is retried automatically. By default every 10 minutes. */
  public RewardConsumerBuilder retryParkedEvery(Duration interval) {
    require(!interval.isNegative() && !interval.isZero(), "The interval must be above zero");
    parkedRetry = interval;
    return this;
  }

  /**
   * The memory for a partition's unhandled unlocks; past it, failing players' are kept in Kafka
   * only. By default 16 MiB.
   */
  public RewardConsumerBuilder holdBytes(long bytes) {
    require(bytes >= 1, "A partition needs room for at least 1 byte");
    maxPendingBytes = bytes;
    return this;
  }

  /** How many offsets back in its partition a repeated id is recognised. By default 10,000. */
  public RewardConsumerBuilder repeatWindow(int offsets) {
    require(offsets >= 1, "The window must be at least 1");
    repeatWindow = offsets;
    return this;
  }

  /** Reports failed attempts here instead of as warnings. If it throws, the consumer stops. */
  public RewardConsumerBuilder onFailure(Consumer<FailedAttempt> listener) {
    onFailure = listener;
    return this;
  }

  /** Sends warnings here instead of to SLF4J, at most 20 in 10 s. */
  public RewardConsumerBuilder onWarning(Consumer<String> listener) {
    onWarning = listener;
    return this;
  }

  /** Starts consuming. If the game's topics do not exist yet, it waits for them. */
  public RewardConsumer start() {
    if (subscriptions.isEmpty()) {
      throw new IllegalStateException(
          "Subscribe a handler first: with none, every unlock would count as paid.");
    }
    var decoder = new MessageDecoder(kafka);
    var handlers =
        new Subscriptions(
            decoder,
            connections == null
                ? null
                : new PaidIds(new JdbcTransactions(connections), group.name()));
    subscriptions.forEach(handlers::add);
    return start(decoder, handlers, 1, handlers::receive);
  }

  private RewardConsumer start(
      MessageDecoder decoder,
      @Nullable Subscriptions handlers,
      int largestBatch,
      Handler<List<PendingMessage>> handler) {
    var warnings = new WarningLog(onWarning);
    var clients = new KafkaClients(Map.copyOf(kafka));
    var context =
        new ConsumerContext(
            group,
            clients,
            new DeliveryQueue(new RetryPolicy(firstWait, longestWait, attempts, parkedRetry)),
            decoder,
            new DeliveryFilter(group, clients, decoder),
            warnings,
            () -> handlers != null && handlers.wantsNotices(),
            notice -> handlers != null && handlers.wants(notice),
            repeatWindow,
            maxPendingBytes);
    Consumer<FailedAttempt> listener =
        onFailure != null ? onFailure : failed -> warnings.warn(failed.describe(), failed.cause());
    return new RewardConsumer(
        new HandlerWorker(context, largestBatch, handler, listener), handlers, concurrency);
  }

  /**
   * Starts with one handler, which takes every unlock in lists of up to this many. It must handle
   * all of a list or none. If it throws, each is tried alone, so only the one at fault is parked.
   */
  public RewardConsumer startBatches(int largest, Handler<List<Unlock>> handler) {
    return startBatchesWithReversals(
        largest,
        entries -> {
          var unlocks = new ArrayList<Unlock>(entries.size());
          for (BatchEntry entry : entries) {
            if (entry.unlock() != null) {
              unlocks.add(entry.unlock());
            }
          }
          if (!unlocks.isEmpty()) {
            handler.handle(unlocks);
          }
        });
  }

  /** Like {@link #startBatches}, with each player's take-backs and erases in order among them. */
  public RewardConsumer startBatchesWithReversals(int largest, Handler<List<BatchEntry>> handler) {
    require(largest >= 1, "A batch must have at least 1 unlock");
    if (!subscriptions.isEmpty()) {
      throw new IllegalStateException("A consumer of batches has one handler, and no others.");
    }
    var decoder = new MessageDecoder(kafka);
    return start(
        decoder,
        null,
        largest,
        batch -> {
          var entries = new ArrayList<BatchEntry>(batch.size());
          for (PendingMessage pending : batch) {
            // The group's state may still have a notice from a run with other handlers.
            Object content = pending.content(decoder);
            if (content instanceof Unlock unlock) {
              entries.add(new BatchEntry(unlock, null, pending.life()));
            } else if (content instanceof Reversal reversal) {
              entries.add(new BatchEntry(null, reversal, pending.life()));
            }
          }
          if (!entries.isEmpty()) {
            handler.handle(entries);
          }
        });
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new IllegalArgumentException(rule + ".");
    }
  }
}
