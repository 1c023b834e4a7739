package dev.laurel.history.file;

import dev.laurel.engine.event.EventLimits;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Cuts out the elements of a JSON array, or objects that follow each other over many lines. A
 * parser could not go on after a broken one; this starts afresh where the next must begin.
 */
final class JsonValues extends Slicer {
  private final BitSet isObject = new BitSet();
  private int openArrays;
  private boolean inValue;
  private boolean inComment;
  private long firstLine;
  private int scanned;
  private int depth;
  private boolean inString;
  private boolean escaped;
  private boolean tooLong;
  private byte previous;
  private byte previousToken;

  JsonValues(Window window) {
    super(window);
  }

  @Override
  @Nullable Slice poll() {
    byte[] bytes = window.bytes;
    for (int at = window.start + scanned; at < window.end; at++) {
      byte next = bytes[at];
      if (inValue && endsBefore(next)) {
        return cut(at);
      }
      if (next == '\r' || (next == '\n' && previous != '\r')) {
        line++;
      }
      previous = next;
      if (!inValue && !begins(next)) {
        window.start = at + 1;
      } else if (endsWith(next)) {
        return cut(at + 1);
      }
    }
    scanned = window.end - window.start;
    if (scanned > EventLimits.LARGEST_RECORD) {
      tooLong = true;
      window.start = window.end;
      scanned = 0;
    }
    return window.ended() ? remainder() : null;
  }

  private boolean begins(byte next) {
    if (inComment || JsonChunks.beginsComment(next)) {
      inComment = next != '\n' && next != '\r';
    } else if (next == '[' && openArrays == 0) {
      openArrays++;
    } else if (next == ']' && openArrays > 0) {
      openArrays--;
    } else if (next != ',' && (next < 0 || next > ' ')) {
      inValue = true;
      firstLine = line;
    }
    return inValue;
  }

  private boolean endsBefore(byte next) {
    if (inString) {
      return false;
    }
    if (depth == 0) {
      return next == ',' || next == ']' || next == '{' || next == '\n';
    }
    // In an object, another may begin only after a colon. So this one was left open.
    return next == '{' && isObject(depth) && previousToken != ':';
  }

  private boolean endsWith(byte next) {
    if (inString) {
      // JSON has no line breaks in strings, so one ends a string that was left open.
      inString = next != '\n' && (escaped || next != '"');
      escaped = inString && !escaped && next == '\\';
      return false;
    }
    if (next > ' ') {
      previousToken = next;
    }
    if (next == '"') {
      inString = true;
    } else if ((next == '{' || next == '[') && ++depth <= EventLimits.DEEPEST) {
      isObject.set(depth, next == '{');
    } else if (next == '}' || next == ']') {
      return --depth <= 0;
    }
    return false;
  }

  private boolean isObject(int level) {
    return level <= EventLimits.DEEPEST && isObject.get(level);
  }

  private Slice cut(int end) {
    Slice slice =
        tooLong
            ? Slice.tooLarge(firstLine)
            : new Slice(window.bytes, window.start, end - window.start, firstLine);
    window.start = end;
    scanned = depth = 0;
    inValue = inString = escaped = tooLong = false;
    return slice;
  }

  private @Nullable Slice remainder() {
    boolean cutOff = openArrays > 0;
    openArrays = 0;
    if (inValue) {
      return cut(window.end);
    }
    // An array that never closes has lost its later elements. It is reported as one cut off.
    return cutOff ? new Slice(new byte[] {'{'}, 0, 1, line) : null;
  }
}
