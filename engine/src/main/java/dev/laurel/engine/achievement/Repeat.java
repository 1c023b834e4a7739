package dev.laurel.engine.achievement;

import dev.laurel.engine.stored.Stored;

/** How often an achievement can be earned. */
public enum Repeat {
  @Stored("ONCE")
  ONCE,
  @Stored("EACH")
  EACH,
  @Stored("ALWAYS")
  ALWAYS
}
