package dev.laurel.formats;

import static dev.laurel.engine.event.BadEventException.quote;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.laurel.engine.event.DeclaredNames;
import dev.laurel.engine.event.EventDraft;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ChunkReader;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.RowBatch;
import dev.laurel.formats.row.Rows;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some files, one file after another. One thread cuts them into chunks, a few chunks
 * ahead of the caller, and the others parse those.
 */
public final class EventFiles implements Rows {
  /** A null batch marks the end. */
  private record QueuedBatch(
      CompletableFuture<@Nullable RowBatch> batch, @Nullable FileInReading file) {}

  // One splitting thread cannot feed more parsers than this.
  private static final int MOST_PARSERS = 12;

  private final List<Input> inputs;
  private final long size;
  private final ReadingRules rules;
  private final Workers workers;
  private final BlockingQueue<QueuedBatch> pending;
  private final AtomicLong position = new AtomicLong();
  private boolean ended;
  private @Nullable String zoneDoubt;

  public EventFiles(List<Input> inputs, ReadingRules rules) {
    int parsers = Math.min(Runtime.getRuntime().availableProcessors(), MOST_PARSERS);
    this.inputs = List.copyOf(inputs);
    this.size =
        inputs.stream().allMatch(Input::isFile) ? inputs.stream().mapToLong(Input::size).sum() : -1;
    this.rules = rules;
    this.pending = new ArrayBlockingQueue<>(2 * parsers + 2);
    this.workers = new Workers("laurel-files", parsers + 1);
    workers.execute(this::cutAll);
  }

  /** The bytes in all the files, or -1 if one is a stream. */
  public long size() {
    return size;
  }

  /** The bytes read so far. Any thread may ask. */
  public long position() {
    return position.get();
  }

  @Override
  public List<Row> next() {
    List<Row> rows = List.of();
    while (rows.isEmpty() && !ended) {
      QueuedBatch next = take();
      // Set first, so that nothing more is read if this batch has failed.
      ended = true;
      RowBatch batch = Workers.await(next.batch());
      if (batch != null) {
        FileInReading file = requireNonNull(next.file());
        rows = file.finish(batch);
        ended = false;
        noteWallClock(file, batch.findings());
      }
    }
    return rows;
  }

  private void noteWallClock(FileInReading file, EventDraft.@Nullable Findings findings) {
    if (zoneDoubt == null && findings != null && findings.wallClock() != null) {
      zoneDoubt =
          ("Times without an offset, such as %s in %s, were read in the catalog's zone, %s. Data tools often write UTC."
                  + " Name the files' zone with --zone; a row that is sent again at another time counts again.")
              .formatted(
                  quote(findings.wallClock()),
                  file.input().name(),
                  requireNonNull(rules.layout().times().clock()).zone());
    }
  }

  /** A line for the user, if the rows so far had times whose zone had to be assumed. */
  public @Nullable String zoneDoubt() {
    return zoneDoubt;
  }

  @Override
  public boolean ready() {
    return ended || size >= 0 || !pending.isEmpty();
  }

  /** Does not wait for the threads, since one may be blocked on a silent stream. */
  @Override
  public void close() {
    ended = true;
    workers.abandon();
  }

  private QueuedBatch take() {
    try {
      return pending.take();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Reading was interrupted.");
    }
  }

  private void cutAll() {
    try {
      CompletableFuture<@Nullable RowBatch> last = completedFuture(null);
      try {
        var declared = new DeclaredNames(rules.declared());
        for (Input input : inputs) {
          cut(new FileInReading(input, rules, declared));
        }
      } catch (RuntimeException | Error failure) {
        last = failedFuture(failure);
      }
      pending.put(new QueuedBatch(last, null));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void cut(FileInReading file) throws InterruptedException {
    Input input = file.input();
    long before = position.get();
    try (InputStream in = counted(input.open());
        ChunkReader chunks = FormatDetector.open(input, in, file.rules())) {
      try {
        for (Supplier<RowBatch> parse; (parse = chunks.next()) != null; ) {
          pending.put(new QueuedBatch(supplyAsync(parse, workers), file));
          position.accumulateAndGet(before + chunks.bytesReadDirectly(), Math::max);
        }
      } catch (IOException damaged) {
        var batch = new RowBatch(input.name(), rules.layout(), 1);
        String cause = BadFileException.describe(damaged);
        batch.reject(
            chunks.line(), new Problem(Reason.UNREADABLE, cause + " The rest of it is left out."));
        pending.put(new QueuedBatch(completedFuture(batch), file));
      }
    } catch (IOException failure) {
      throw new BadFileException(input.name(), failure);
    }
  }

  private InputStream counted(InputStream stream) {
    return new FilterInputStream(stream) {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        position.addAndGet(Math.max(count, 0));
        return count;
      }
    };
  }
}
