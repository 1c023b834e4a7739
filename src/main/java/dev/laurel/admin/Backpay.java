package dev.laurel.admin;

import dev.laurel.engine.catalog.EndedPeriods;

/** What a deploy pays for the past. */
public enum Backpay {
  /** All that its backfill finds, but for periods that have ended. */
  USUAL("deploy"),
  ENDED_PERIODS("deploy ended periods"),
  /** Nothing. All that it finds is recorded as held, in ended periods too. */
  ALREADY_PAID("deploy already paid");

  // Part of a request's digest, which is stored.
  final String verb;

  Backpay(String verb) {
    this.verb = verb;
  }

  public static Backpay of(boolean endedPeriods, boolean alreadyPaid) {
    return alreadyPaid ? ALREADY_PAID : endedPeriods ? ENDED_PERIODS : USUAL;
  }

  EndedPeriods endedPeriods() {
    return this == USUAL ? EndedPeriods.UNPAID : EndedPeriods.PAID;
  }
}
