package dev.laurel.engine.catalog;

/** How often an achievement can be earned. */
public enum Repeat {
  ONCE,
  EACH,
  ALWAYS
}
