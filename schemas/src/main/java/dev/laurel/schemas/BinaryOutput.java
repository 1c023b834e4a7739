package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** Avro's binary primitives, written straight into a growing array with no stream between. */
final class BinaryOutput {
  private static final int LONGEST_NUMBER = 10;

  private byte[] buffer = new byte[192];
  private int size;

  void writeBoolean(boolean value) {
    reserve(1);
    size += BinaryData.encodeBoolean(value, buffer, size);
  }

  /** Ints, lengths, counts and the indexes of unions and enums have this form too. */
  void writeLong(long value) {
    reserve(LONGEST_NUMBER);
    size += BinaryData.encodeLong(value, buffer, size);
  }

  void writeDouble(double value) {
    reserve(Double.BYTES);
    size += BinaryData.encodeDouble(value, buffer, size);
  }

  void writeString(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    writeLong(bytes.length);
    writeFixed(bytes, 0, bytes.length);
  }

  void writeBytes(ByteBuffer value) {
    int length = value.remaining();
    writeLong(length);
    reserve(length);
    value.get(value.position(), buffer, size, length);
    size += length;
  }

  void writeFixed(byte[] bytes, int offset, int length) {
    reserve(length);
    System.arraycopy(bytes, offset, buffer, size, length);
    size += length;
  }

  byte[] toByteArray() {
    return Arrays.copyOf(buffer, size);
  }

  private void reserve(int bytes) {
    if (buffer.length - size < bytes) {
      buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + bytes));
    }
  }
}
