package dev.laurel.history.file;

import dev.laurel.engine.event.EventLimits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Cuts at LF, CRLF or CR. */
final class Lines extends Slicer {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private int searched;
  private boolean afterReturn;
  private boolean tooLong;
  private boolean unfinished;

  Lines(Window window) {
    super(window);
  }

  /** Whether the latest line ran into the end of the file, with no line break. */
  boolean unfinished() {
    return unfinished;
  }

  @Override
  @Nullable Slice poll() {
    byte[] bytes = window.bytes;
    if (afterReturn && window.start < window.end) {
      afterReturn = false;
      window.start += bytes[window.start] == '\n' ? 1 : 0;
    }
    int start = window.start;
    int end = findBreak(bytes, start + searched, window.end);
    if (end < window.end) {
      afterReturn = bytes[end] == '\r';
      window.start = end + 1;
    } else if (window.ended() && (end > start || tooLong)) {
      unfinished = true;
      window.start = end;
    } else {
      searched = end - start;
      if (searched > EventLimits.LARGEST_RECORD) {
        tooLong = true;
        window.start = end;
        searched = 0;
      }
      return null;
    }
    Slice slice = tooLong ? Slice.tooLarge(line) : new Slice(bytes, start, end - start, line);
    line++;
    searched = 0;
    tooLong = false;
    return slice;
  }

  /** One thread does this for every byte of the file, so it tests eight at a time. */
  private static int findBreak(byte[] bytes, int from, int end) {
    for (int at = from; at < end; at++) {
      for (; at + Long.BYTES < end; at += Long.BYTES) {
        long word = (long) LONGS.get(bytes, at);
        long controls = (word - EACH_BYTE * ('\r' + 1)) & ~word & (EACH_BYTE << 7);
        if (controls != 0) {
          at += Long.numberOfTrailingZeros(controls) / Byte.SIZE;
          break;
        }
      }
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        return at;
      }
    }
    return end;
  }
}
