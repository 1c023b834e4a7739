package dev.laurel.engine.event;

/** Which comes first in a date such as 01/02/2024: the day or the month. */
public enum DateOrder {
  DMY,
  MDY
}
