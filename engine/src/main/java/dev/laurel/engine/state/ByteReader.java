package dev.laurel.engine.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what {@link ByteWriter} wrote. */
public final class ByteReader {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  static final VarHandle CHARS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);

  private final byte[] bytes;
  private int position;

  public ByteReader(byte[] bytes) {
    this.bytes = bytes;
  }

  ByteReader(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public byte[] buffer() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public ByteReader seek(int to) {
    position = to;
    return this;
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  public int readByte() {
    return bytes[position++] & 0xFF;
  }

  public long readUnsigned() {
    byte first = bytes[position++];
    return first >= 0 ? first : readRest(first & 0x7F);
  }

  private long readRest(long lowest) {
    long value = lowest;
    for (int shift = 7; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public int readCount() {
    return Math.toIntExact(readUnsigned());
  }

  public long readSigned() {
    long value = readUnsigned();
    return (value >>> 1) ^ -(value & 1);
  }

  public long readFixed() {
    position += 8;
    return (long) LONGS.get(bytes, position - 8);
  }

  public String readText() {
    int length = readCount();
    int ascii = 0;
    while (ascii < length && bytes[position + ascii] >= 0) {
      ascii++;
    }
    if (ascii == length) {
      position += length;
      return new String(bytes, position - length, length, StandardCharsets.ISO_8859_1);
    }
    char[] text = new char[length];
    for (int i = 0; i < length; i++) {
      text[i] = (char) readUnsigned();
    }
    return new String(text);
  }

  /** Compares the text here with another, and is past it if they are equal. */
  int compareText(String other) {
    int length = readCount();
    int shared = Math.min(length, other.length());
    for (int i = 0; i < shared; i++) {
      char c = bytes[position] >= 0 ? (char) bytes[position++] : (char) readUnsigned();
      if (c != other.charAt(i)) {
        return Values.compareChars(c, other.charAt(i));
      }
    }
    return length - other.length();
  }

  void skipText() {
    skipCharacters(readCount());
  }

  /** Passes over those of a text whose length has been read. */
  public void skipCharacters(int count) {
    for (int left = count; left > 0; ) {
      left -= bytes[position++] >= 0 ? 1 : 0;
    }
  }

  public byte[] readBlock() {
    int length = readCount();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }
}
