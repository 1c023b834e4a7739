package dev.laurel.engine.fold;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.state.Cells;

/**
 * The cells that an achievement has in a holder. With one scope, that scope's fields take the place
 * of the first five. Part of the stored form.
 */
public enum Cell {
  /** With scopes: the {@link Marks} of what is earned once for them all. */
  MARKS(0),
  /** A table of each scope's fields. */
  SCOPES(1),
  /** How many scopes are held. */
  HELD(2),
  /** With {@code expire}: the time of the newest event folded. */
  NEWEST(3),
  /** With {@code expire}: a table of the live scopes, by when they were last touched. */
  BY_AGE(4),
  /** With {@code share}: a table of groups by number, each a table of a scope's contributors. */
  CONTRIBUTORS(60),
  /** A table of the tiers for which a player is counted in their rarity. */
  COUNTED(61),
  /** With {@code grace}: a table of the scopes with something left to earn, by when they end. */
  BY_END(62),
  /** The highest occurrence paid of each tier. It belongs to the id, and outlives every refold. */
  PAID(63);

  private final int field;

  Cell(int field) {
    this.field = field;
  }

  public int of(Achievement achievement) {
    return key(achievement, field);
  }

  static int key(Achievement achievement, int field) {
    return key(achievement.number(), field);
  }

  static int key(int number, int field) {
    return number << Cells.FIELD_BITS | field;
  }
}
