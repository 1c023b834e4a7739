package dev.laurel.client;

import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.Topics;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Sends a game's events. One client serves all of a server's threads.
 *
 * <pre>{@code
 * try (var laurel = LaurelClient.builder("zoo-keeper").bootstrapServers("kafka:9092").connect()) {
 *   laurel.send("ann", "delivered", Map.of("item", "banana"));
 * }
 * }</pre>
 *
 * <p>A send that fails completes its future with the cause, and goes to the {@link
 * FailureListener}. With no listener it is logged, and the next {@link #flush} or {@link #close}
 * throws.
 */
public final class LaurelClient implements AutoCloseable {
  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final Failures failures;
  private final EventSerde serde = new EventSerde();
  private final EventIds ids = new EventIds();

  LaurelClient(Producer<byte[], byte[]> producer, Topics topics, Failures failures) {
    this.producer = producer;
    this.topic = topics.events();
    this.failures = failures;
  }

  public static ClientBuilder builder(String game) {
    return new ClientBuilder(new Topics(game));
  }

  /** Sends an event that has no attributes. */
  public CompletableFuture<Sent> send(String player, String type) {
    return send(player, type, Map.of());
  }

  /**
   * Sends an event that happens now. Its id and time are stamped once, so no retry counts twice.
   * This returns at once unless the buffer is full.
   *
   * @throws IllegalArgumentException if the player or type is empty, the type is reserved, or an
   *     attribute is of no type that an event can carry
   */
  public CompletableFuture<Sent> send(String player, String type, Map<String, ?> attributes) {
    return send(
        ids.next(), player, type, Instant.ofEpochMilli(System.currentTimeMillis()), attributes);
  }

  /** Sends an event that has its id and time: one from the game's own records, or a failed one. */
  public CompletableFuture<Sent> send(Event event) {
    return send(
        event.getId(), event.getPlayer(), event.getType(), event.getTime(), event.getAttributes());
  }

  private CompletableFuture<Sent> send(
      String id, String player, String type, Instant time, Map<String, ?> attributes) {
    require("id", id);
    require("player", player);
    require("type", type);
    if (type.equals("unlock") || type.startsWith("laurel.")) {
      throw new IllegalArgumentException("The type `" + type + "` is reserved. Choose another.");
    }
    var event = new Event(id, player, type, time, AttributeValues.of(attributes));
    var record = new ProducerRecord<>(topic, Topics.key(player), serde.encode(event));
    var sent = new CompletableFuture<Sent>();
    try {
      var unused =
          producer.send(
              record,
              (stored, failure) -> {
                if (failure == null) {
                  sent.complete(new Sent(event, stored.partition(), stored.offset()));
                } else {
                  fail(event, failure, sent);
                }
              });
    } catch (KafkaException failure) {
      fail(event, failure, sent);
    }
    return sent;
  }

  private void fail(Event event, Exception cause, CompletableFuture<Sent> sent) {
    failures.report(event, cause);
    sent.completeExceptionally(cause);
  }

  private static void require(String field, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      throw new IllegalArgumentException("An event's " + field + " cannot be null or empty.");
    }
    for (int i = 0; i < value.length(); i++) {
      // UTF-8 has only `?` for half of a pair, so two such players would be paid as one.
      if (Character.isSurrogate(value.charAt(i))
          && Character.isBmpCodePoint(value.codePointAt(i++))) {
        throw new IllegalArgumentException(
            "An event's " + field + " holds half of a surrogate pair. Was it cut short?");
      }
    }
  }

  /**
   * Waits until every event sent so far is stored or has failed.
   *
   * @throws SendException if any has failed since the last flush, and no listener took it
   */
  public void flush() {
    producer.flush();
    failures.throwUnheard();
  }

  /** Like {@link #flush}, and then releases the connections. */
  @Override
  public void close() {
    producer.close();
    failures.throwUnheard();
  }
}
