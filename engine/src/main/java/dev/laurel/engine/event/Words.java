package dev.laurel.engine.event;

import org.jspecify.annotations.Nullable;

/**
 * Short texts that were read lately. Types and most attribute values come from a few hundred words,
 * and giving out the same String again saves making it here and hashing it in the fold.
 */
final class Words {
  private static final int SLOTS = 4096;
  private static final int LONGEST = 24;

  private final @Nullable String[] recent = new String[SLOTS];

  String of(char[] chars, int offset, int length) {
    if (length > LONGEST) {
      return new String(chars, offset, length);
    }
    int hash = 0;
    for (int i = 0; i < length; i++) {
      hash = 31 * hash + chars[offset + i];
    }
    int slot = (hash ^ (hash >>> 12)) & (SLOTS - 1);
    String word = recent[slot];
    if (word == null || !spells(word, chars, offset, length)) {
      word = new String(chars, offset, length);
      recent[slot] = word;
    }
    return word;
  }

  private static boolean spells(String word, char[] chars, int offset, int length) {
    if (word.length() != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (word.charAt(i) != chars[offset + i]) {
        return false;
      }
    }
    return true;
  }
}
