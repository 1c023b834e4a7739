package dev.laurel.engine.event;

import java.io.ByteArrayInputStream;

/**
 * Feeds a parser one record at a time, without trailing white space. The stream ends with each
 * record, so the parser cannot complete a truncated one from the next.
 */
final class RecordFeed extends ByteArrayInputStream {
  RecordFeed() {
    super(new byte[0]);
  }

  void offer(byte[] record, int offset, int length) {
    buf = record;
    count = offset + length;
    while (count > offset && record[count - 1] >= 0 && record[count - 1] <= ' ') {
      count--;
    }
    pos = Utf8.textStart(record, offset, count);
  }
}
