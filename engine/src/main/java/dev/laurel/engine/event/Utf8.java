package dev.laurel.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Turns users' bytes into text. Decoding is strict, or two players' ids could become one. */
public final class Utf8 {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private Utf8() {}

  /**
   * The text in these bytes.
   *
   * @throws BadEventException if they are not UTF-8
   */
  public static String decode(byte[] bytes, int offset, int length) {
    // The constructor is much faster than a decoder, and leaves U+FFFD wherever a byte was wrong.
    String text = new String(bytes, offset, length, UTF_8);
    if (text.indexOf('\uFFFD') >= 0) {
      check(bytes, offset, length);
    }
    return text;
  }

  static void check(byte[] bytes, int offset, int length) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, offset, length));
    } catch (CharacterCodingException malformed) {
      throw new BadEventException(Reason.UNREADABLE, "It is not UTF-8 text. Write it as UTF-8.");
    }
  }

  /** The index at which the text between these two begins: after a byte order mark, if any. */
  public static int textStart(byte[] bytes, int from, int to) {
    int after = Math.min(to, from + BYTE_ORDER_MARK.length);
    return Arrays.equals(bytes, from, after, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)
        ? after
        : from;
  }
}
