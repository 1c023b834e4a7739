package dev.laurel.topology.setup;

/** What the unlocks, notices and rejects are written in. */
public enum OutputEncoding {
  AVRO,
  JSON
}
