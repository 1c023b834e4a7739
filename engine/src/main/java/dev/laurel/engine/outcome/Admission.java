package dev.laurel.engine.outcome;

/** What became of an event. */
public enum Admission {
  ADMITTED,
  RESEND,
  REJECTED
}
