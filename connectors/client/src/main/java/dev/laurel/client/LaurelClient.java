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
  private final Outbox outbox;
  private final Failures failures;
  private final EventSerde serde;
  private final EventIds ids = new EventIds();

  LaurelClient(Outbox outbox, Failures failures, EventSerde serde) {
    this.serde = serde;
    this.outbox = outbox;
    this.failures = failures;
  }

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

  /** Sends an event that has its id and time: one from the game's own records, or a failed one. */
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
    return outbox.add(Topics.key(event.getPlayer()), serde.encode(event));
  }

  /**
   * Waits until every event sent so far is stored or has failed.
   *
   * @throws SendException if any has failed since the last flush, and no listener took it
   */
  public void flush() {
    outbox.flush();
    failures.throwUnheard();
  }

  /** Like {@link #flush}, and then releases the connections. */
  @Override
  public void close() {
    outbox.close();
    failures.throwUnheard();
  }
}
