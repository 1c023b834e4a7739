package dev.laurel.offline.export;

import dev.laurel.engine.state.Store;
import dev.laurel.formats.Workers;
import dev.laurel.log.interpreter.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The rows of a topic up to a fixed end, one partition after another, each in log order. */
public interface ExportSource<T> extends AutoCloseable {
  /** Keeps the writer busy while the reader waits for the cluster. */
  int BATCHES_AHEAD = 4;

  /**
   * A row and its place.
   *
   * @param revision changes if the row does
   */
  record Item<T>(int partition, long offset, long revision, T row) {}

  /** Takes the rows. */
  interface Writer<T> {
    void write(Item<T> item) throws IOException;
  }

  /** The next rows, or none at the end. */
  List<Item<T>> next();

  /**
   * Before the first rows: goes on from an earlier source's {@link #finish}, if they still hold.
   */
  boolean resume(List<Position> positions);

  /** Before the first rows: has it keep here what a source that resumes will need. */
  default void rememberIn(Store store) {}

  /**
   * After the last rows: saves what it is to remember. Gives where each partition ended, or nothing
   * if none can go on from there.
   */
  List<Position> finish();

  /** Whether the topic still holds all that it ever had. */
  boolean isWhole();

  @Override
  void close();

  /** Reads on this thread while another one writes. When this returns or fails, that has ended. */
  default void drainTo(Writer<T> writer) {
    var thread = new Workers("laurel-export", 1);
    Deque<CompletableFuture<Void>> ahead = new ArrayDeque<>();
    CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
    try {
      for (List<Item<T>> items = next(); !items.isEmpty(); items = next()) {
        List<Item<T>> batch = items;
        last = last.thenRunAsync(() -> write(batch, writer), thread);
        ahead.add(last);
        if (ahead.size() > BATCHES_AHEAD) {
          Workers.await(ahead.remove());
        }
      }
      Workers.await(last);
    } finally {
      last.exceptionally(thrownAbove -> null).join();
      thread.abandon();
    }
  }

  private void write(List<Item<T>> batch, Writer<T> writer) {
    try {
      for (Item<T> item : batch) {
        writer.write(item);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
