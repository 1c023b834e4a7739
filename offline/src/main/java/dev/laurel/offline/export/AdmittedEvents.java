package dev.laurel.offline.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.state.Store;
import dev.laurel.formats.Workers;
import dev.laurel.formats.row.Row;
import dev.laurel.log.interpreter.LoggedEvents;
import dev.laurel.log.interpreter.Position;
import dev.laurel.offline.replay.Admitter;
import dev.laurel.offline.replay.Resources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The events that the pipeline admitted, each with its stamp. Another thread reads the log. */
public final class AdmittedEvents implements ExportSource<Row.Good> {
  private static final int EXPECTED_AT_ONCE = 32;

  private record Read(int partition, List<Row> rows) {}

  private final LoggedEvents log;
  private final Resources budget;
  private final LeftOut leftOut;
  private final LongConsumer progress;
  private final Workers reader = new Workers("laurel-log", 1);
  private final Deque<CompletableFuture<Read>> ahead = new ArrayDeque<>();
  private CompletableFuture<Read> last = completedFuture(new Read(0, List.of()));
  private @Nullable Store kept;
  private Admitter admitter;
  private int partition;

  /**
   * Takes the log over.
   *
   * @param progress hears, on the other thread, how many records have been read
   */
  public AdmittedEvents(
      LoggedEvents log, Resources budget, LeftOut leftOut, LongConsumer progress) {
    this.log = log;
    this.budget = budget;
    this.leftOut = leftOut;
    this.progress = progress;
    admitter = new Admitter(budget);
  }

  @Override
  public List<Item<Row.Good>> next() {
    var items = new ArrayList<Item<Row.Good>>();
    while (items.isEmpty()) {
      Read read = take();
      List<Row> rows = read.rows();
      if (rows.isEmpty()) {
        break;
      }
      if (read.partition() != partition) {
        // A player is in one partition only, so those before can be forgotten.
        partition = read.partition();
        startOver();
      }
      for (int from = 0; from < rows.size(); from += EXPECTED_AT_ONCE) {
        admit(rows.subList(from, Math.min(rows.size(), from + EXPECTED_AT_ONCE)), items);
      }
    }
    return items;
  }

  private void startOver() {
    if (kept != null) {
      admitter.save();
    }
    admitter.close();
    admitter = new Admitter(budget, kept);
    log.commands().erases().forEach(admitter::recallErase);
  }

  @Override
  public boolean resume(List<Position> positions) {
    return log.resume(positions);
  }

  @Override
  public void rememberIn(Store store) {
    kept = store;
    startOver();
  }

  @Override
  public List<Position> finish() {
    admitter.save();
    return log.positions();
  }

  private Read take() {
    while (ahead.size() < BATCHES_AHEAD) {
      last = last.thenApplyAsync(before -> read(), reader);
      ahead.add(last);
    }
    return Workers.await(ahead.remove());
  }

  private Read read() {
    List<Row> rows = log.next();
    progress.accept(log.position());
    return new Read(log.partition(), rows);
  }

  private void admit(List<Row> rows, List<Item<Row.Good>> items) {
    var events = new ArrayList<Event>(rows.size());
    for (Row row : rows) {
      if (row instanceof Row.Good good) {
        events.add(good.event());
      }
    }
    admitter.expect(events);
    for (Row row : rows) {
      if (leftOut.admits(admitter, row) && row instanceof Row.Good good) {
        long revision = requireNonNullElse(requireNonNull(good.stamp()).importEnd(), 0L);
        items.add(new Item<>(partition, row.line(), revision, good));
      }
    }
  }

  @Override
  public boolean isWhole() {
    return log.deleted() == 0;
  }

  @Override
  public void close() {
    last.handle((read, thrownByNext) -> true).join();
    reader.abandon();
    admitter.close();
    log.close();
  }
}
