package dev.laurel.topology;

/** What the unlocks, notices and rejects are written in. */
public enum Output {
  AVRO,
  JSON
}
