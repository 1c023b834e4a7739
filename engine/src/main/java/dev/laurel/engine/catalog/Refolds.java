package dev.laurel.engine.catalog;

/** Which achievements a deploy counts anew. */
public enum Refolds {
  /** Those that are new or mean something else, and those that depend on one that is. */
  CHANGED,

  /** The ranks and shares that have a stat for which an event may have no value. */
  ENTERED_BY_VALUE,
  ALL
}
