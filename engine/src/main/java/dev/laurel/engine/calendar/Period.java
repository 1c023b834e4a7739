package dev.laurel.engine.calendar;

/** A kind of calendar period. {@link Calendar} numbers those of one kind consecutively. */
public enum Period {
  DAY,
  WEEK,
  MONTH,
  YEAR
}
