package dev.laurel.offline.replay;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.DerivedIds;
import dev.laurel.engine.event.Event;
import dev.laurel.formats.row.FingerprintCounts;
import dev.laurel.formats.row.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows that will be dropped as resends, though they may be events of their own. A resend
 * has its original's time, so in time order it is enough to compare neighbours.
 */
final class Repeats {
  /** The counts begin anew at the first change of time after this many rows. */
  private static final int ROWS_BEFORE_FORGETTING = 1 << 14;

  private FingerprintCounts seen = new FingerprintCounts();
  private int remembered;
  private long time = Long.MIN_VALUE;
  private Row.@Nullable Good alone;
  private long differing;
  private long withoutId;
  private String firstDiffering = "";
  private String firstWithoutId = "";

  void see(Row.Good row) {
    if (row.event().time() != time) {
      time = row.event().time();
      alone = row;
      return;
    }
    if (alone != null) {
      if (remembered > ROWS_BEFORE_FORGETTING) {
        seen = new FingerprintCounts();
        remembered = 0;
      }
      compare(alone);
      alone = null;
    }
    compare(row);
  }

  private void compare(Row.Good row) {
    Event event = row.event();
    long identity = FingerprintCounts.identity(event);
    boolean resend = seen.count(identity) > 0;
    boolean alike = seen.count(withValues(identity, event.attributes())) > 0;
    remembered++;
    if (resend && DerivedIds.isDerived(event.id())) {
      firstWithoutId = withoutId++ == 0 ? row.where() : firstWithoutId;
    } else if (resend && !alike) {
      firstDiffering = differing++ == 0 ? row.where() : firstDiffering;
    }
  }

  /** The order of the attributes does not matter. */
  private static long withValues(long identity, Attributes attributes) {
    long sum = 1;
    for (int i = 0; i < attributes.size(); i++) {
      sum += FingerprintCounts.mix(attributes.name(i).hashCode(), attributes.value(i).hashCode());
    }
    return FingerprintCounts.mix(identity, sum);
  }

  List<String> notes() {
    var notes = new ArrayList<String>();
    if (differing > 0) {
      notes.add(
          ("Resends whose values differ from the first row's: %d, as at %s. If they are events of their"
                  + " own, name a column that tells them apart with --map id=COLUMN.")
              .formatted(differing, firstDiffering));
    }
    if (withoutId > 0) {
      notes.add(
          ("Resends that have no id and repeat a row of another file: %d, as at %s. If they are events of"
                  + " their own, give the rows ids, or join the files into one.")
              .formatted(withoutId, firstWithoutId));
    }
    return notes;
  }
}
