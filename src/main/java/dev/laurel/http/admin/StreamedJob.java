package dev.laurel.http.admin;

import dev.laurel.admin.ProgressListener;
import dev.laurel.http.Wire;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** Long work that tells its caller how it goes, in JSON Lines, and ends if the caller has left. */
final class StreamedJob implements ProgressListener {
  // Only a write finds out that the caller has left.
  private static final Duration BETWEEN_REPORTS = Duration.ofMillis(200);

  private record Progress(long read, long of) {}

  private final OutputStream out;
  private volatile boolean cancelled;
  private long nextReport = System.nanoTime();

  StreamedJob(OutputStream out) {
    this.out = out;
  }

  void cancel() {
    cancelled = true;
  }

  boolean isCancelled() {
    return cancelled;
  }

  /** Throws once the job is cancelled, which is what stops its work. */
  @Override
  public synchronized void reached(long done, long total) {
    if (System.nanoTime() - nextReport >= 0) {
      nextReport = System.nanoTime() + BETWEEN_REPORTS.toNanos();
      write(new Progress(done, total));
    }
    if (cancelled) {
      throw cancellation();
    }
  }

  static HttpResponseException cancellation() {
    return new HttpResponseException(HttpStatus.CONFLICT_409, "The job was cancelled.");
  }

  void tell(String kind, Object value) {
    write(Map.of(kind, value));
  }

  private synchronized void write(Object line) {
    try {
      out.write(Wire.bytes(line));
      out.write('\n');
      out.flush();
    } catch (IOException callerLeft) {
      cancel();
    }
  }
}
