package dev.laurel.formats.input;

import dev.laurel.engine.event.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/**
 * The part of a stream that is in memory. No byte is overwritten, so other threads can parse
 * earlier records while more is read.
 */
public final class InputBuffer {
  private static final int USUAL_SIZE = 256 * 1024;

  private final InputStream in;
  private boolean ended;

  byte[] bytes;

  int start;

  int end;

  public InputBuffer(InputStream in) {
    this.in = in;
    bytes = new byte[16 * 1024];
  }

  /** Wraps input that is already in memory. */
  public InputBuffer(byte[] whole, int length) {
    in = InputStream.nullInputStream();
    bytes = whole;
    end = length;
    ended = true;
  }

  /** Waits for at least one more byte, which may move {@link #start}. False at the end. */
  boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    if (end == bytes.length) {
      int kept = end - start;
      byte[] fresh = new byte[Math.max(USUAL_SIZE, 2 * kept)];
      System.arraycopy(bytes, start, fresh, 0, kept);
      bytes = fresh;
      start = 0;
      end = kept;
    }
    int count = in.read(bytes, end, bytes.length - end);
    ended = count < 0;
    end += Math.max(count, 0);
    return !ended;
  }

  public boolean ended() {
    return ended;
  }

  /** The byte this far after {@link #start}, or -1 past the end of the stream. */
  public int peek(int offset) throws IOException {
    while (start + offset >= end) {
      if (!fill()) {
        return -1;
      }
    }
    return bytes[start + offset] & 0xFF;
  }

  /** Whether these bytes come next. It waits for no more input than it takes to tell. */
  public boolean startsWith(int... expected) throws IOException {
    for (int i = 0; i < expected.length; i++) {
      if (peek(i) != expected[i]) {
        return false;
      }
    }
    return true;
  }

  public void skipByteOrderMark() throws IOException {
    peek(2); // Waits for as many bytes as a mark has.
    start = Utf8.textStart(bytes, start, end);
  }

  /** All that is left, for a reader that wants a stream. */
  public InputStream rest() {
    return new SequenceInputStream(new ByteArrayInputStream(bytes, start, end - start), in);
  }

  /** This buffer or, if it begins as a compressed stream, one over the content. */
  public InputBuffer decompressed() throws IOException {
    InputStream content = Compressions.contentOf(this);
    return content == null ? this : new InputBuffer(content);
  }

  public byte[] bytes() {
    return bytes;
  }

  /** The index of the first byte that is still needed. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Gives up the bytes before this index. */
  public void consumeTo(int index) {
    start = index;
  }
}
