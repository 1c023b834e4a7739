package dev.laurel.engine.outcome;

import java.util.List;

/**
 * The circumstances in which something is folded.
 *
 * @param alreadyPaid its unlocks are recorded as held, and not published
 * @param history it was folded before, under other rules, so it pays only what they did not
 */
public record Origin(Source source, boolean alreadyPaid, boolean history) {
  public static final Origin LIVE = new Origin(Source.LIVE, false, false);
  public static final Origin IMPORT = new Origin(Source.IMPORT, false, false);

  private static final List<Source> SOURCES = List.of(Source.values());

  public static Origin backfill(boolean alreadyPaid) {
    return new Origin(Source.BACKFILL, alreadyPaid, true);
  }

  /** This origin for an achievement that has not folded the event before. */
  public Origin asNews() {
    return history ? new Origin(source, alreadyPaid, false) : this;
  }

  /** Whether it sends no notices. */
  public boolean isQuiet() {
    return history || alreadyPaid;
  }

  /** As a value of state; 0 for live play. */
  public long stored() {
    return SOURCES.indexOf(source) * 4L + (alreadyPaid ? 2 : 0) + (history ? 1 : 0);
  }

  public static Origin from(long stored) {
    return new Origin(SOURCES.get((int) stored / 4), (stored & 2) != 0, (stored & 1) != 0);
  }
}
