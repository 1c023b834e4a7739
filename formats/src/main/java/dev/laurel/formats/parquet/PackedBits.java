package dev.laurel.formats.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** Bits and bytes in Parquet's order, the lowest first. What has not been set is zero. */
final class PackedBits {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int length;

  int length() {
    return length;
  }

  /** Appends the lowest bytes of a number that has no others. */
  void add(long value, int count) {
    reach(length + Long.BYTES);
    WORDS.set(bytes, length, value);
    length += count;
  }

  void add(byte[] more) {
    reach(length + more.length);
    System.arraycopy(more, 0, bytes, length, more.length);
    length += more.length;
  }

  /** Sets one of a row of numbers that are one or two bits wide. */
  void set(int index, int width, int value) {
    int bit = index * width;
    reach(bit / Byte.SIZE + 1);
    bytes[bit / Byte.SIZE] |= (byte) (value << (bit % Byte.SIZE));
  }

  /** Takes so many bytes, and begins again. */
  BytesInput take(int count) {
    byte[] taken = Arrays.copyOf(bytes, count);
    Arrays.fill(bytes, (byte) 0);
    length = 0;
    return BytesInput.from(taken);
  }

  /** Takes so many numbers as one bit-packed run of the format's hybrid encoding. */
  BytesInput takeRun(int count, int width) {
    int eights = (count + 7) / 8;
    return BytesInput.concat(BytesInput.fromUnsignedVarInt(eights << 1 | 1), take(eights * width));
  }

  private void reach(int size) {
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
    }
  }
}
