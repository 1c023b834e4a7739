package dev.laurel.formats.input;

import dev.laurel.engine.event.EventLimits;

/**
 * The bytes of one line or JSON value. If it is {@link #tooLarge}, they were not kept.
 *
 * @param line the one on which it begins
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a buffer, never compared.
public record RawRecord(byte[] bytes, int offset, int length, long line) {
  public static RawRecord tooLarge(long line) {
    return new RawRecord(new byte[0], 0, Integer.MAX_VALUE, line);
  }

  public boolean tooLarge() {
    return length > EventLimits.LARGEST_RECORD;
  }
}
