package dev.laurel.engine.outcome;

/** What an unlock came from. The order is part of the stored form. */
public enum Source {
  LIVE,
  IMPORT,
  BACKFILL,
  GRANT
}
