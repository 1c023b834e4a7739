package dev.laurel.engine.achievement;

/**
 * When and how often an achievement at its target unlocks. Durations are in milliseconds, and
 * negative if not given; {@code when} and {@code relock} are masks of triggers.
 *
 * @param surplus whether an unlock takes only the target away from the progress
 */
public record Earning(
    Repeat repeat,
    boolean keep,
    boolean surplus,
    long cooldown,
    long when,
    long grace,
    long relock) {

  /** Whether one unlock can be earned more than once. */
  public boolean repeats() {
    return repeat == Repeat.ALWAYS || relock != 0;
  }
}
