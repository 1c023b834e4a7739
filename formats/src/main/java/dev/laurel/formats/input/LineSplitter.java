package dev.laurel.formats.input;

import dev.laurel.engine.event.EventLimits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Splits at LF, CRLF or CR. */
public final class LineSplitter extends RecordSplitter {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private int searched;
  private boolean afterReturn;
  private boolean tooLong;
  private boolean unfinished;

  public LineSplitter(InputBuffer buffer) {
    super(buffer);
  }

  /** Whether the latest line ran into the end of the file, with no line break. */
  public boolean unfinished() {
    return unfinished;
  }

  @Override
  public @Nullable RawRecord poll() {
    byte[] bytes = buffer.bytes;
    if (afterReturn && buffer.start < buffer.end) {
      afterReturn = false;
      buffer.start += bytes[buffer.start] == '\n' ? 1 : 0;
    }
    int start = buffer.start;
    int end = findBreak(bytes, start + searched, buffer.end);
    if (end < buffer.end) {
      afterReturn = bytes[end] == '\r';
      buffer.start = end + 1;
    } else if (buffer.ended() && (end > start || tooLong)) {
      unfinished = true;
      buffer.start = end;
    } else {
      searched = end - start;
      if (searched > EventLimits.LARGEST_RECORD) {
        tooLong = true;
        buffer.start = end;
        searched = 0;
      }
      return null;
    }
    RawRecord record =
        tooLong ? RawRecord.tooLarge(line) : new RawRecord(bytes, start, end - start, line);
    line++;
    searched = 0;
    tooLong = false;
    return record;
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
