package dev.laurel.engine.event;

import java.io.InputStream;

/**
 * Shows a parser one record at a time, without the white space at its end. The stream seems to end
 * with each, so a record that was cut off never takes a part of the next.
 */
final class RecordFeed extends InputStream {
  private byte[] bytes = {};
  private int at;
  private int end;

  void offer(byte[] record, int offset, int length) {
    bytes = record;
    at = offset;
    end = offset + length;
    while (end > at && bytes[end - 1] >= 0 && bytes[end - 1] <= ' ') {
      end--;
    }
    if (end - at >= 3
        && bytes[at] == (byte) 0xEF
        && bytes[at + 1] == (byte) 0xBB
        && bytes[at + 2] == (byte) 0xBF) {
      at += 3;
    }
  }

  @Override
  public int available() {
    return end - at;
  }

  @Override
  public int read() {
    return at < end ? bytes[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (at == end) {
      return -1;
    }
    int count = Math.min(length, end - at);
    System.arraycopy(bytes, at, into, offset, count);
    at += count;
    return count;
  }
}
