package dev.laurel.history.file;

import dev.laurel.engine.event.EventLimits;

/**
 * The bytes of one line or JSON value. If it is {@link #tooLarge}, they were not kept.
 *
 * @param line the one on which it begins
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a buffer, never compared.
record Slice(byte[] bytes, int offset, int length, long line) {
  static Slice tooLarge(long line) {
    return new Slice(new byte[0], 0, Integer.MAX_VALUE, line);
  }

  boolean tooLarge() {
    return length > EventLimits.LARGEST_RECORD;
  }
}
