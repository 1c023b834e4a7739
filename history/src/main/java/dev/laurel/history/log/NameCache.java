package dev.laurel.history.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Gives the same String for the types and attribute names that every event repeats. */
final class NameCache {
  private static final int SLOTS = 1024;
  private static final int LONGEST_KEPT = 64;

  private final byte[][] spellings = new byte[SLOTS][];
  private final String[] names = new String[SLOTS];

  String get(byte[] bytes, int offset, int length) {
    if (length > LONGEST_KEPT) {
      return new String(bytes, offset, length, UTF_8);
    }
    int end = offset + length;
    int hash = 0;
    for (int i = offset; i < end; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = (hash ^ hash >>> 10) & (SLOTS - 1);
    byte[] spelling = spellings[slot];
    if (spelling == null || !Arrays.equals(spelling, 0, spelling.length, bytes, offset, end)) {
      spellings[slot] = Arrays.copyOfRange(bytes, offset, end);
      names[slot] = new String(bytes, offset, length, UTF_8).intern();
    }
    return names[slot];
  }
}
