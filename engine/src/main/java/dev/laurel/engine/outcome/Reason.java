package dev.laurel.engine.outcome;

/** Why an event was rejected or, where it still {@link #counts}, reported. */
public enum Reason {
  /** It is not JSON, Avro or a row at all. */
  UNREADABLE(false),
  /** Its id, player, type or time is missing or makes no sense. */
  BROKEN_ENVELOPE(false),
  /** It is past a limit of size or nesting. */
  TOO_LARGE(false),
  /** Its time is over an hour after its receipt. */
  FUTURE_TIME(false),
  /** Its type is {@code unlock} or {@code laurel.*}. */
  RESERVED_TYPE(false),
  /** One of the player's last 16 events had the same type and id at another time. */
  REUSED_ID(false),
  /** An attribute does not convert to its declared type, and so has no value. */
  BAD_ATTRIBUTE(true),
  /** One achievement skipped it: a limit would have been passed, or a custom measure failed. */
  SKIPPED(true),
  /** It was imported after a race or rank that it belonged in had been decided. */
  TOO_LATE(true);

  private final boolean counts;

  Reason(boolean counts) {
    this.counts = counts;
  }

  public boolean counts() {
    return counts;
  }
}
