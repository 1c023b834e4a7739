package dev.laurel.schemas;

import java.nio.ByteBuffer;

/** How a record becomes a value of a topic. The value's first byte tells which it was. */
public sealed interface Encoding {
  /** The bytes {@code C3 01}, the schema's fingerprint, and the record in Avro. The default. */
  Encoding SINGLE_OBJECT = new SingleObject();

  /** One plain JSON object. */
  Encoding JSON = new Json();

  int SINGLE_OBJECT_HEADER = 10;
  int REGISTERED_HEADER = 5;

  /** See {@link #SINGLE_OBJECT}. */
  record SingleObject() implements Encoding {}

  /** See {@link #JSON}. */
  record Json() implements Encoding {}

  /** A schema registry's wire format: a zero, the schema's id there, and the record in Avro. */
  record Registered(int id) implements Encoding {
    byte[] header() {
      return ByteBuffer.allocate(REGISTERED_HEADER).put((byte) 0).putInt(id).array();
    }

    /** Swaps a single object's header for this one. The record must be of this id's schema. */
    public byte[] reframe(byte[] singleObject) {
      int length = singleObject.length - SINGLE_OBJECT_HEADER;
      return ByteBuffer.allocate(REGISTERED_HEADER + length)
          .put(header())
          .put(singleObject, SINGLE_OBJECT_HEADER, length)
          .array();
    }
  }

  /** Whether this value begins as a single Avro object does, whatever its schema. */
  static boolean isSingleObject(byte[] value) {
    return value.length >= 2 && value[0] == (byte) 0xC3 && value[1] == 0x01;
  }

  /** Whether this value begins as a registry's wire format does. No id is negative. */
  static boolean isRegistered(byte[] value) {
    return value.length >= REGISTERED_HEADER && value[0] == 0 && value[1] >= 0;
  }

  /** The id in a value that {@link #isRegistered}. */
  static int schemaId(byte[] value) {
    return value[1] << 24 | (value[2] & 0xFF) << 16 | (value[3] & 0xFF) << 8 | (value[4] & 0xFF);
  }
}
