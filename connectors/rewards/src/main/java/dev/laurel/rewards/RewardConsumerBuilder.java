package dev.laurel.rewards;

import static org.apache.kafka.clients.consumer.ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG;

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

  private final Group group;
  private final Map<String, Object> kafka = new HashMap<>();
  private final List<Subscription> subscriptions = new ArrayList<>();
  private Database.@Nullable Connections connections;
  private Backoff backoff = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30));
  private int attempts = 10;
  private Duration parkedRetry = Duration.ofMinutes(10);
  private int concurrency = 1;
  private int repeatWindow = 10_000;
  private long holdBytes = 16 << 20;
  private @Nullable Consumer<FailedAttempt> onFailure;
  private @Nullable Consumer<String> onWarning;

  RewardConsumerBuilder(Group group) {
    this.group = group;
  }

  public RewardConsumerBuilder bootstrapServers(String servers) {
    return kafkaSettings(Map.of(BOOTSTRAP_SERVERS_CONFIG, servers));
  }

  /**
   * Adds client settings, such as those for TLS and SASL. Those that would skip an unlock or pay an
   * aborted one (isolation, automatic commits, the offset reset) are not taken.
   */
  public RewardConsumerBuilder kafkaSettings(Map<String, ?> settings) {
    kafka.putAll(settings);
    return this;
  }

  /** Adds a handler. Those that transact are called first, and otherwise the order is kept. */
  public RewardConsumerBuilder subscribe(Subscription subscription) {
    subscriptions.add(subscription);
    return this;
  }

  /** Adds a handler for every unlock. */
  public RewardConsumerBuilder subscribe(Handler<Unlock> handler) {
    return subscribe(On.everyUnlock().call(handler));
  }

  /** The database of {@link On#transact}. Each handler thread keeps one connection open. */
  public RewardConsumerBuilder database(Database.Connections connections) {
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
    backoff = new Backoff(first, longest);
    return this;
  }

  /** After how many failures an unlock is parked. By default 10. */
  public RewardConsumerBuilder parkAfter(int attempts) {
    require(attempts >= 1, "An unlock must get at least 1 attempt");
    this.attempts = attempts;
    return this;
  }

  /** How often what is parked gets one more attempt unasked. By default every 10 minutes. */
  public RewardConsumerBuilder retryParkedEvery(Duration interval) {
    require(!interval.isNegative() && !interval.isZero(), "The interval must be above zero");
    parkedRetry = interval;
    return this;
  }

  /** The memory for what waits in one partition, past which all of it waits. By default 16 MiB. */
  public RewardConsumerBuilder holdBytes(long bytes) {
    require(bytes >= 1, "A partition must be able to hold at least 1 byte");
    holdBytes = bytes;
    return this;
  }

  /** How many offsets back in its partition a repeated id is recognised. By default 10,000. */
  public RewardConsumerBuilder repeatWindow(int offsets) {
    require(offsets >= 1, "The window must be at least 1");
    repeatWindow = offsets;
    return this;
  }

  /**
   * Hears of each failed attempt, which otherwise is a warning. If it throws, the consumer stops.
   */
  public RewardConsumerBuilder onFailure(Consumer<FailedAttempt> listener) {
    onFailure = listener;
    return this;
  }

  /** Takes the warnings, a line each and at most 20 in 10 s, which otherwise go to SLF4J. */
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
    var decoder = new Decoder(kafka);
    var recipient =
        new Subscriptions(
            decoder,
            connections == null ? null : new PaidIds(new Database(connections), group.name()));
    subscriptions.forEach(recipient::add);
    return start(recipient, decoder);
  }

  private RewardConsumer start(Recipient recipient, Decoder decoder) {
    var warnings = new Warnings(onWarning);
    var backlog = new Backlog(new Patience(backoff, attempts, parkedRetry));
    return new RewardConsumer(
        new Delivery(group, backlog, recipient, decoder, warnings, repeatWindow, holdBytes),
        new KafkaClients(Map.copyOf(kafka)),
        concurrency,
        onFailure != null ? onFailure : failed -> warnings.warn(failed.describe(), failed.cause()));
  }

  /**
   * Starts with one handler, which takes every unlock in lists of up to this many. It must handle
   * all of a list or none. If it throws, each is tried alone, so only the one at fault is parked.
   */
  public RewardConsumer startBatches(int largest, Handler<List<Unlock>> handler) {
    require(largest >= 1, "A batch must hold at least 1 unlock");
    if (!subscriptions.isEmpty()) {
      throw new IllegalStateException("A consumer of batches has one handler, and no others.");
    }
    var decoder = new Decoder(kafka);
    return start(new Batches(largest, handler, decoder), decoder);
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new IllegalArgumentException(rule + ".");
    }
  }
}
