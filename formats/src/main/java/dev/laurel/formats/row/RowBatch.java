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
  /** A row that had no id, or had none for release 0.1.0. */
  private record WithoutId(int index, long fingerprint, long formerFingerprint) {}

  // These keep the counts that serve the former ids apart from the others.
  private static final int AS_FORMERLY = 1;
  private static final int NEWLY_ALIKE = 2;

  private final String file;
  private final Layout layout;
  private final List<Row> rows;
  private final List<WithoutId> withoutId = new ArrayList<>();
  private EventDraft.@Nullable Findings findings;

  public RowBatch(String file, Layout layout, int expected) {
    this.file = file;
    this.layout = layout;
    this.rows = new ArrayList<>(expected);
  }

  /** Adds the event that the draft has just finished, from a format whose values have types. */
  public void add(long line, EventDraft draft, Event event, @Nullable Stamp stamp) {
    Layout.InFile known = layout.file();
    add(
        line,
        draft,
        event,
        known == null || stamp != null ? event : known.declared().withLists(event),
        stamp);
  }

  /** The id, if derived, comes from the values as they were written. */
  public void add(long line, EventDraft draft, Event written, Event event, @Nullable Stamp stamp) {
    Event formerly = draft.formerly(written);
    if (lacksId(written) || lacksId(formerly)) {
      withoutId.add(
          new WithoutId(
              rows.size(),
              lacksId(written) ? draft.fingerprint(written) : 0,
              formerly == null ? 0 : draft.fingerprint(formerly)));
    }
    rows.add(new Row.Good(file, line, event, stamp, formerly));
  }

  private static boolean lacksId(@Nullable Event event) {
    return event != null && event.id().equals(EventDraft.NO_ID);
  }

  /** After the last row. */
  public RowBatch readBy(EventDraft draft) {
    findings = draft.findings();
    return this;
  }

  /** Null if no row could be read. */
  public EventDraft.@Nullable Findings findings() {
    return findings;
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
      Event formerly = good.formerly();
      if (formerly != null && lacksId(formerly)) {
        long key = FingerprintCounts.mix(row.formerFingerprint(), AS_FORMERLY);
        formerly = named(formerly, row.formerFingerprint(), earlier.count(key));
      }
      if (lacksId(event)) {
        int before = earlier.count(row.fingerprint());
        long newlyAlike = FingerprintCounts.mix(row.fingerprint(), NEWLY_ALIKE);
        if (formerly != null) {
          earlier.count(newlyAlike);
        } else if (before > 0 && earlier.countOf(newlyAlike) > 0) {
          // Rows of 1001.0 did not use to count among those of 1001.
          formerly = named(event, row.fingerprint(), before - earlier.countOf(newlyAlike));
        }
        event = named(event, row.fingerprint(), before);
      }
      rows.set(row.index(), new Row.Good(file, good.line(), event, good.stamp(), formerly));
    }
    return rows;
  }

  private static Event named(Event event, long fingerprint, int earlier) {
    String id = DerivedIds.id(fingerprint, earlier);
    return new Event(id, event.player(), event.type(), event.time(), event.attributes());
  }
}
