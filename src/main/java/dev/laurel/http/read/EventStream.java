package dev.laurel.http.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.http.Router;
import dev.laurel.http.Wire;
import io.javalin.http.Context;
import io.javalin.http.Header;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One client's server-sent events. It holds no thread and never blocks, so a client that does not
 * read holds up no one; Jetty drops it when its idle timeout is over. For any thread.
 */
final class EventStream implements WriteListener {
  private static final int MOST_QUEUED = 64 << 10;
  private static final int BUFFER = 4 << 10;
  private static final byte[] HEARTBEAT = ":\n\n".getBytes(UTF_8);

  private final Instant until;
  private final Queue<byte[]> queue = new ArrayDeque<>(2);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private @Nullable ServletOutputStream out;
  private @Nullable Runnable whenDrained;
  private long queued;
  private boolean unflushed;

  EventStream(Context request) {
    until = Router.admittedUntil(request);
  }

  /** An entry as an event. With an id, a client that comes back says how far it has read. */
  static byte[] event(Outcome outcome, Phrasebook book, boolean withId) {
    String id = withId ? "id: " + outcome.sequence() + "\n" : "";
    String name = outcome instanceof Unlock ? "unlock" : "notice";
    String data = new String(Wire.bytes(LogEntry.of(outcome, book)), UTF_8);
    return (id + "event: " + name + "\ndata: " + data + "\n\n").getBytes(UTF_8);
  }

  /** Becomes the request's answer, beginning with what has been sent so far. */
  void answer(Context request) {
    request.res().setBufferSize(BUFFER);
    request
        .contentType("text/event-stream; charset=utf-8")
        .header(Header.CONNECTION, "close")
        // Or nginx would hold events back until it had a buffer full.
        .header("X-Accel-Buffering", "no");
    request.future(
        () -> {
          try {
            request.res().getOutputStream().setWriteListener(this);
            attach(request.res().getOutputStream());
          } catch (IOException gone) {
            close();
          }
          return ended;
        });
  }

  private void attach(ServletOutputStream stream) {
    synchronized (this) {
      out = stream;
    }
    onWritePossible();
  }

  void send(byte[] event) {
    // A token's last moment may come between two heartbeats.
    if (!until.equals(Instant.MAX) && Instant.now().isAfter(until)) {
      close();
      return;
    }
    synchronized (this) {
      queue.add(event);
      queued += event.length;
    }
    onWritePossible();
  }

  /** Keeps proxies from closing it, and finds out that a client has gone. */
  void heartbeat() {
    send(HEARTBEAT);
  }

  /** Whether the client is so far behind that nothing more should be sent for now. */
  synchronized boolean isBackedUp() {
    return queued > MOST_QUEUED;
  }

  /** Runs this once, when all that was sent has gone out. It must not block. */
  void whenDrained(Runnable action) {
    synchronized (this) {
      whenDrained = action;
    }
    onWritePossible();
  }

  @Override
  public void onWritePossible() {
    Runnable drained;
    try {
      drained = write();
    } catch (IOException | IllegalStateException gone) {
      close();
      return;
    }
    if (drained != null) {
      drained.run();
    }
  }

  private synchronized @Nullable Runnable write() throws IOException {
    while (out != null && !ended.isDone() && out.isReady()) {
      byte[] next = queue.poll();
      if (next != null) {
        queued -= next.length;
        unflushed = true;
        out.write(next);
      } else if (unflushed) {
        unflushed = false;
        out.flush();
      } else {
        Runnable drained = whenDrained;
        whenDrained = null;
        return drained;
      }
    }
    return null;
  }

  @Override
  public void onError(Throwable failure) {
    close();
  }

  /** Runs this once it has ended, for whatever reason. */
  @SuppressWarnings("FutureReturnValueIgnored") // It only ever completes normally.
  void whenClosed(Runnable action) {
    ended.thenRun(action);
  }

  void close() {
    synchronized (this) {
      out = null;
      queue.clear();
    }
    ended.complete(true);
  }

  boolean isClosed() {
    return ended.isDone();
  }
}
