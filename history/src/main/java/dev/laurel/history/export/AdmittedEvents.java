package dev.laurel.history.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.history.file.Row;
import dev.laurel.history.log.LoggedEvents;
import dev.laurel.history.replay.Admitter;
import dev.laurel.history.replay.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** The events that the pipeline admitted, each with its stamp. */
public final class AdmittedEvents implements Source<Row.Good> {
  private final LoggedEvents log;
  private final Catalog outline;
  private final Budget budget;
  private final LeftOut leftOut;
  private final LongConsumer progress;
  private Admitter admitter;
  private int partition;

  /**
   * Takes the log over.
   *
   * @param progress hears how many records have been read
   */
  public AdmittedEvents(
      LoggedEvents log, Catalog outline, Budget budget, LeftOut leftOut, LongConsumer progress) {
    this.log = log;
    this.outline = outline;
    this.budget = budget;
    this.leftOut = leftOut;
    this.progress = progress;
    admitter = new Admitter(outline, budget);
  }

  @Override
  public List<Item<Row.Good>> next() {
    var items = new ArrayList<Item<Row.Good>>();
    while (items.isEmpty()) {
      List<Row> rows = log.next();
      if (rows.isEmpty()) {
        break;
      }
      if (log.partition() != partition) {
        // A player is in one partition only, so those before can be forgotten.
        partition = log.partition();
        admitter.close();
        admitter = new Admitter(outline, budget);
      }
      for (Row row : rows) {
        if (leftOut.admits(admitter, row) && row instanceof Row.Good good) {
          long revision = requireNonNullElse(requireNonNull(good.stamp()).importEnd(), 0L);
          items.add(new Item<>(partition, row.line(), revision, good));
        }
      }
      progress.accept(log.position());
    }
    return items;
  }

  @Override
  public boolean isWhole() {
    return log.deleted() == 0;
  }

  @Override
  public void close() {
    admitter.close();
    log.close();
  }
}
