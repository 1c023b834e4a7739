package dev.laurel.rewards;

import static org.apache.kafka.clients.consumer.ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;

import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.LoggerFactory;

/** Sets up a {@link RewardConsumer}. */
public final class RewardConsumerBuilder {
  private final Topics topics;
  private final String group;
  private final Map<String, Object> kafka = new HashMap<>();
  private final List<Subscription> subscriptions = new ArrayList<>();
  private Backoff backoff = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(30));
  private int repeatWindow = 10_000;
  private Consumer<FailedAttempt> onFailure = RewardConsumerBuilder::log;

  RewardConsumerBuilder(Topics topics, String group) {
    this.topics = topics;
    this.group = group;
  }

  public RewardConsumerBuilder bootstrapServers(String servers) {
    return kafkaSettings(Map.of(BOOTSTRAP_SERVERS_CONFIG, servers));
  }

  /**
   * Adds consumer settings, such as those for TLS and SASL. Those that would skip an unlock or pay
   * an aborted one (isolation, automatic commits, the offset reset) are not taken.
   */
  public RewardConsumerBuilder kafkaSettings(Map<String, ?> settings) {
    kafka.putAll(settings);
    return this;
  }

  /** Adds a handler for every unlock. Handlers are called in the order in which they were added. */
  public RewardConsumerBuilder subscribe(RewardHandler handler) {
    return subscribe(unlock -> true, handler);
  }

  /** Adds a handler for some unlocks. */
  public RewardConsumerBuilder subscribe(Predicate<Unlock> wanted, RewardHandler handler) {
    subscriptions.add(new Subscription(wanted, handler));
    return this;
  }

  /** The wait after a failure, which doubles up to the longest. By default 100 ms and 30 s. */
  public RewardConsumerBuilder backoff(Duration first, Duration longest) {
    backoff = new Backoff(first, longest);
    return this;
  }

  /** How many offsets back in its partition a repeated id is recognised. By default 10,000. */
  public RewardConsumerBuilder repeatWindow(int offsets) {
    if (offsets < 1) {
      throw new IllegalArgumentException("The window must be at least 1, not " + offsets + ".");
    }
    repeatWindow = offsets;
    return this;
  }

  /** Hears of each failed attempt, which otherwise is logged. If it throws, the consumer stops. */
  public RewardConsumerBuilder onFailure(Consumer<FailedAttempt> listener) {
    onFailure = listener;
    return this;
  }

  /** Starts consuming. If the game's topics do not exist yet, it waits for them. */
  public RewardConsumer start() {
    if (subscriptions.isEmpty()) {
      throw new IllegalStateException(
          "Subscribe a handler first: with none, every unlock would count as paid.");
    }
    var settings = new HashMap<>(kafka);
    settings.put(GROUP_ID_CONFIG, group);
    settings.put(ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    var bytes = new ByteArrayDeserializer();
    var delivery = new Delivery(List.copyOf(subscriptions), backoff, repeatWindow, onFailure);
    return RewardConsumer.start(
        new Dispatcher(new KafkaConsumer<>(settings, bytes, bytes), delivery), topics);
  }

  private static void log(FailedAttempt failure) {
    LoggerFactory.getLogger(RewardConsumer.class)
        .error(
            "Attempt {} at the unlock in partition {}, offset {} failed. The next is in {} ms.",
            failure.attempt(),
            failure.partition(),
            failure.offset(),
            failure.retryIn().toMillis(),
            failure.cause());
  }
}
