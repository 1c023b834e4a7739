package dev.laurel.output;

/** The ways to print records. */
public enum Format {
  TABLE,
  JSONL,
  CSV
}
