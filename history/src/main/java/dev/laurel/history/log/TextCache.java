package dev.laurel.history.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Gives the same String, with its hash already worked out, for the short texts that events repeat.
 * Spellings are compared eight bytes at a time, and a miss costs little more than no cache.
 */
final class TextCache {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int SLOT_BITS = 11;
  private static final int LONGEST_KEPT = 3 * Long.BYTES;
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  /** For each slot, three words of spelling and one more than the length, so 0 if empty. */
  private final long[] spellings = new long[4 << SLOT_BITS];

  private final String[] texts = new String[1 << SLOT_BITS];

  /** {@code bytes} must be at least eight long, as a record with its header is. */
  String get(byte[] bytes, int offset, int length) {
    if (length > LONGEST_KEPT) {
      return new String(bytes, offset, length, UTF_8);
    }
    long first = word(bytes, offset, length);
    long second = word(bytes, offset + Long.BYTES, length - Long.BYTES);
    long third = word(bytes, offset + 2 * Long.BYTES, length - 2 * Long.BYTES);
    int slot =
        (int) (((first + (second + third * 31) * 31) * SCRAMBLE) >>> (Long.SIZE - SLOT_BITS));
    int at = 4 * slot;
    if (spellings[at] != first
        || spellings[at + 1] != second
        || spellings[at + 2] != third
        || spellings[at + 3] != length + 1L) {
      spellings[at] = first;
      spellings[at + 1] = second;
      spellings[at + 2] = third;
      spellings[at + 3] = length + 1L;
      texts[slot] = new String(bytes, offset, length, UTF_8);
    }
    return texts[slot];
  }

  /** Up to eight of the {@code length} bytes at this offset, padded with zeros. */
  private static long word(byte[] bytes, int offset, int length) {
    if (length <= 0) {
      return 0;
    }
    // Near the end of the array, the word is read from further back and shifted into place.
    int from = Math.min(offset, bytes.length - Long.BYTES);
    long word = (long) WORDS.get(bytes, from) >>> ((offset - from) * Byte.SIZE);
    return length >= Long.BYTES ? word : word & ((1L << (length * Byte.SIZE)) - 1);
  }
}
