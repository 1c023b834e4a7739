package dev.laurel.engine.event;

import java.math.BigDecimal;

/** What a time that is given as a number counts. */
public enum EpochUnit {
  S("1000"),
  MS("1"),
  US("0.001"),
  NS("0.000001"),
  /** A spreadsheet's days since 30 December 1899, on the game's wall clock. */
  EXCEL("86400000"),
  /** No count, but the digits of a date and time, as in 202603041000. */
  COMPACT("0");

  private final BigDecimal milliseconds;

  EpochUnit(String milliseconds) {
    this.milliseconds = new BigDecimal(milliseconds);
  }

  BigDecimal toMilliseconds(BigDecimal count) {
    return count.multiply(milliseconds);
  }
}
