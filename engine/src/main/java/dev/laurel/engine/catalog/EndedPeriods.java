package dev.laurel.engine.catalog;

/** What a deploy's backfill does about periods that have ended. */
public enum EndedPeriods {
  UNPAID,
  PAID,
  /** For a rebuild: what the deploy chose that last refolded each achievement. */
  AS_BEFORE
}
