package dev.laurel.client;

import dev.laurel.schemas.Event;
import dev.laurel.schemas.EventSender;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.Events;
import dev.laurel.schemas.Topics;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Sends a game's events. One client serves all of a server's threads, and never makes one wait.
 *
 * <pre>{@code
 * try (var laurel = LaurelClient.builder("zoo-keeper").bootstrapServers("kafka:9092").connect()) {
 *   laurel.send("ann", "delivered", Map.of("item", "banana"));
 * }
 * }</pre>
 *
 * <p>A send that fails, or finds the buffer full, completes its future with the cause and goes to
 * the {@link FailureListener}. With no listener it is logged, and the next {@link #flush} or {@link
 * #close} throws.
 */
public final class LaurelClient implements EventSender, AutoCloseable {
  private final SendBuffer buffer;
  private final SendFailures failures;
  private final EventSerde serde;
  private final EventIds ids = new EventIds();

  LaurelClient(SendBuffer buffer, SendFailures failures, EventSerde serde) {
    this.serde = serde;
    this.buffer = buffer;
    this.failures = failures;
  }

  /** Returns a builder for a client of the game that has this name in its catalog. */
  public static ClientBuilder builder(String game) {
    return new ClientBuilder(new Topics(game));
  }

  @Override
  public CompletableFuture<Sent> send(String player, String type) {
    return send(player, type, Map.of());
  }

  /** The event's id and time are stamped once, so no retry counts twice. */
  @Override
  public CompletableFuture<Sent> send(String player, String type, Map<String, ?> attributes) {
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    return post(Events.of(ids.next(), player, type, now, attributes));
  }

  /** Sends an event that already has an id and a time, such as one whose send has failed. */
  public CompletableFuture<Sent> send(Event event) {
    return post(
        Events.of(
            event.getId(),
            event.getPlayer(),
            event.getType(),
            event.getTime(),
            event.getAttributes()));
  }

  private CompletableFuture<Sent> post(Event event) {
    return buffer.add(Topics.key(event.getPlayer()), serde.encode(event));
  }

  /**
   * Waits until every event sent so far is stored or has failed.
   *
   * @throws SendException if any has failed since the last flush, and no listener took it
   */
  public void flush() {
    buffer.flush();
    failures.throwUnreported();
  }

  /** Like {@link #flush}, and then releases the connections. */
  @Override
  public void close() {
    buffer.close();
    failures.throwUnreported();
  }
}
