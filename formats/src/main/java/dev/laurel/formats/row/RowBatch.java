package dev.laurel.formats.row;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.DerivedIds;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventDraft;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of one file. Any thread may parse them; missing ids are derived later, in file
 * order.
 */
public final class RowBatch {
  private record WithoutId(int index, long fingerprint) {}

  private final String file;
  private final Layout layout;
  private final List<Row> rows;
  private final List<WithoutId> withoutId = new ArrayList<>();

  public RowBatch(String file, Layout layout, int expected) {
    this.file = file;
    this.layout = layout;
    this.rows = new ArrayList<>(expected);
  }

  /** Adds an event. Its id, if derived, comes from the values as they were written. */
  public void add(long line, Event written, Event event) {
    add(line, written, event, null);
  }

  public void add(long line, Event written, Event event, @Nullable Stamp stamp) {
    if (written.id().equals(EventDraft.NO_ID)) {
      withoutId.add(new WithoutId(rows.size(), DerivedIds.fingerprint(written, layout)));
    }
    rows.add(new Row.Good(file, line, event, stamp));
  }

  public void reject(long line, BadEventException bad) {
    reject(line, bad.problem());
  }

  public void reject(long line, Problem problem) {
    rows.add(new Row.Bad(file, line, problem));
  }

  public List<Row> finish(FingerprintCounts earlier) {
    for (WithoutId row : withoutId) {
      var good = (Row.Good) rows.get(row.index());
      Event event = good.event();
      String id = DerivedIds.id(row.fingerprint(), earlier.count(row.fingerprint()));
      var named = new Event(id, event.player(), event.type(), event.time(), event.attributes());
      rows.set(row.index(), new Row.Good(file, good.line(), named, good.stamp()));
    }
    return rows;
  }
}
