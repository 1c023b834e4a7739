package dev.laurel.engine.event;

import java.io.InputStream;

/**
 * Feeds a parser one record at a time, without trailing white space. The stream ends with each
 * record, so the parser cannot complete a truncated one from the next.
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
    at = Utf8.textStart(bytes, at, end);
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
