package dev.laurel.engine.measure;

import org.jspecify.annotations.Nullable;

/** An event that matched a stat. The object is used again for the next, so keep only its values. */
public final class Match {
  private Object term = true;
  private long time;
  private @Nullable Object key;
  private long steps;

  public Match set(Object newTerm, long newTime, @Nullable Object newKey, long newSteps) {
    term = newTerm;
    time = newTime;
    key = newKey;
    steps = newSteps;
    return this;
  }

  /** What {@link Measure#term} read from it. */
  public Object term() {
    return term;
  }

  /** The event's time or, if that is earlier, its receipt; in epoch milliseconds. */
  public long time() {
    return time;
  }

  /** Its {@code by} key. */
  public @Nullable Object key() {
    return key;
  }

  /** For a sequence, one bit for each step that it matched. */
  public long steps() {
    return steps;
  }
}
