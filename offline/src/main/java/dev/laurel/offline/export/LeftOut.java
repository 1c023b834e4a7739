package dev.laurel.offline.export;

import dev.laurel.engine.outcome.Admission;
import dev.laurel.formats.row.Row;
import dev.laurel.offline.replay.Admitter;

/** Counts what an export of events leaves out. */
public final class LeftOut {
  private long resends;
  private long rejects;
  private long corrected;

  /** Whether the row is an event that counts. A good row must have a stamp. */
  boolean admits(Admitter admitter, Row row) {
    return admitsEvenIfVoid(admitter, row) && row instanceof Row.Good;
  }

  /** The same, but also if the event was admitted and is now void, or a banned player's. */
  boolean admitsEvenIfVoid(Admitter admitter, Row row) {
    Admission admission = Admission.REJECTED;
    if (row instanceof Row.Amended amended) {
      admitter.amend(amended);
      return false;
    } else if (row instanceof Row.Voided voided) {
      boolean admitted = admitter.offer(voided.original()) == Admission.ADMITTED;
      boolean isCorrected = admitted && voided.correction() != null;
      corrected += isCorrected ? 1 : 0;
      return isCorrected;
    } else if (row instanceof Row.Good good) {
      admission = admitter.offer(good);
    }
    resends += admission == Admission.RESEND ? 1 : 0;
    rejects += admission == Admission.REJECTED ? 1 : 0;
    return admission == Admission.ADMITTED;
  }

  public long resends() {
    return resends;
  }

  public long rejects() {
    return rejects;
  }

  /** How many were void, or a banned player's. */
  public long corrected() {
    return corrected;
  }
}
