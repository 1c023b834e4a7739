package dev.laurel.log.wire;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.formats.avro.AvroForms;

/**
 * A record that only brings its append time to a quiet partition. The broker stamps that, so it
 * needs no signature.
 */
public record Heartbeat() implements Entry {
  public static final String TYPE = "laurel.tick";

  /** The record's value. */
  public static byte[] encode() {
    return AvroForms.encode(new Event("tick", "laurel", TYPE, 0, Attributes.NONE));
  }
}
