package dev.laurel.http.read;

import static dev.laurel.http.Router.REVEAL;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.laurel.engine.outcome.Unlock;
import dev.laurel.http.Later;
import dev.laurel.http.Parameters;
import dev.laurel.http.PathNames;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.query.Queries;
import dev.laurel.topology.query.VisibleCatalog;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.ServiceUnavailableResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The streams and the feed. The topics are read only while someone is listening. */
final class LivePages implements AutoCloseable {
  private static final int MOST_STREAMS = 20_000;
  private static final int HELPERS = 8;
  // Each stream gets a heartbeat in one of so many seconds, well within Jetty's idle timeout.
  private static final int HEARTBEAT_SECONDS = 15;
  private static final int LINGER_SECONDS = 60;
  private static final String LAST_ID = "Last-Event-ID";

  private record Entries(List<LogEntry> entries) {}

  private final Later<Queries> queries;
  private final Later<Map<String, Object>> cluster;
  private final Phrasebooks phrasebooks;
  private final Consumer<String> remarks;
  private final AtomicInteger open = new AtomicInteger();
  private final ScheduledExecutorService helpers = threads(HELPERS, "laurel-stream-helper");
  private final ScheduledExecutorService timer = threads(1, "laurel-stream-clock");
  private @Nullable Broadcast broadcast;
  private boolean ticking;
  private long seconds;
  private long lastWanted;

  LivePages(
      Later<Queries> queries,
      Later<Map<String, Object>> cluster,
      Phrasebooks phrasebooks,
      Consumer<String> remarks) {
    this.queries = queries;
    this.cluster = cluster;
    this.phrasebooks = phrasebooks;
    this.remarks = remarks;
  }

  private static ScheduledExecutorService threads(int count, String name) {
    return Executors.newScheduledThreadPool(count, task -> new Thread(task, name));
  }

  void player(Context request) throws InterruptedException {
    var given = Parameters.of(request, "after", REVEAL);
    String lastId = request.header(LAST_ID);
    long after =
        lastId == null || lastId.isEmpty()
            ? given.number("after", PlayerStream.FROM_NOW)
            : Parameters.number(LAST_ID, lastId);
    String language = request.header(Header.ACCEPT_LANGUAGE);
    var reader =
        new PlayerStream.Reader(
            queries.get().accountOf(PathNames.in(request, "player")),
            given.flag(REVEAL),
            catalog -> phrasebooks.of(catalog, language));
    Broadcast source = broadcast();
    var stream = new PlayerStream(reader, admit(request), queries.get(), helpers);
    source.add(reader.player(), stream);
    try {
      stream.begin(after);
    } catch (RuntimeException | InterruptedException unanswered) {
      stream.out().close();
      throw unanswered;
    }
    stream.out().answer(request);
  }

  void recent(Context request) {
    var given = Parameters.of(request, Page.LIMIT, REVEAL);
    int limit = given.count(Page.LIMIT, 50, Page.MOST);
    boolean reveal = given.flag(REVEAL);
    Phrasebook book = phrasebooks.of(queries.get().catalog(), request);
    request.json(
        new Entries(
            broadcast().feed().newestFirst().stream()
                .flatMap(
                    record ->
                        RecentUnlocks.unlock(record)
                            .filter(u -> !queries.get().isErasedSince(u.player(), record.headers()))
                            .stream())
                .filter(unlock -> shows(unlock, reveal))
                .limit(limit)
                .map(unlock -> LogEntry.of(unlock, book))
                .toList()));
  }

  void feed(Context request) {
    boolean reveal = Parameters.of(request, REVEAL).flag(REVEAL);
    String language = request.header(Header.ACCEPT_LANGUAGE);
    Broadcast source = broadcast();
    EventStream stream = admit(request);
    stream.heartbeat();
    source.watch(
        stream,
        unlock -> {
          if (!stream.isBackedUp() && shows(unlock, reveal)) {
            Phrasebook book = phrasebooks.of(queries.get().catalog(), language);
            stream.send(EventStream.event(unlock, book, false));
          }
        });
    stream.answer(request);
  }

  /** One that this instance's catalog lacks may be hidden in another. */
  private boolean shows(Unlock unlock, boolean reveal) {
    return reveal || new VisibleCatalog(queries.get().catalog(), false).has(unlock.achievement());
  }

  private EventStream admit(Context request) {
    if (open.incrementAndGet() > MOST_STREAMS) {
      open.decrementAndGet();
      throw new ServiceUnavailableResponse(
          "This instance has %,d streams open. Try another.".formatted(MOST_STREAMS));
    }
    var stream = new EventStream(request);
    stream.whenClosed(open::decrementAndGet);
    return stream;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until it is shut down.
  private synchronized Broadcast broadcast() {
    var topics = new Topics(queries.get().catalog().game());
    if (timer.isShutdown()) {
      throw new ServiceUnavailableResponse("This instance is stopping. Try another.");
    }
    if (broadcast == null || broadcast.isClosed()) {
      try {
        broadcast = new Broadcast(cluster.get(), topics, remarks);
      } catch (KafkaException silent) {
        throw new ServiceUnavailableResponse("The cluster did not answer. Try again shortly.");
      }
    }
    if (!ticking) {
      ticking = true;
      timer.scheduleAtFixedRate(this::everySecond, 1, 1, SECONDS);
    }
    lastWanted = seconds;
    return broadcast;
  }

  private void everySecond() {
    List<EventStream> streams;
    long now;
    Broadcast source;
    synchronized (this) {
      now = ++seconds;
      source = broadcast;
      streams = broadcast == null ? List.of() : broadcast.streams();
      lastWanted = streams.isEmpty() ? lastWanted : now;
      if (broadcast != null && now - lastWanted > LINGER_SECONDS) {
        broadcast.close();
        broadcast = null;
      }
    }
    if (source != null) {
      source.endStreamsOfGuests(player -> queries.get().accountOf(player));
    }
    streams.stream()
        .filter(stream -> Math.floorMod(stream.hashCode() - now, HEARTBEAT_SECONDS) == 0)
        .forEach(EventStream::heartbeat);
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    if (broadcast != null) {
      broadcast.close();
    }
    helpers.shutdownNow();
  }
}
