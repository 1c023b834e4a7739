package dev.laurel.formats.json;

import dev.laurel.engine.event.EventLimits;
import dev.laurel.formats.input.InputBuffer;
import dev.laurel.formats.input.LineSplitter;
import dev.laurel.formats.input.RawRecord;
import dev.laurel.formats.input.RecordSplitter;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits a JSON array into its elements, or a file into objects that span several lines. Unlike a
 * parser, it recovers from a broken one at the start of the next.
 */
public final class JsonSplitter extends RecordSplitter {
  private static final int FARTHEST_LOOK = 64 * 1024;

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

  private JsonSplitter(InputBuffer buffer) {
    super(buffer);
  }

  /** The splitter that suits how a file begins, or null if it does not begin as JSON. */
  public static @Nullable RecordSplitter ofFile(InputBuffer buffer) throws IOException {
    int first = skipSpace(buffer, 0);
    if (buffer.peek(first) == '{') {
      return spansLines(buffer, first) ? new JsonSplitter(buffer) : new LineSplitter(buffer);
    }
    int second = buffer.peek(first) == '[' ? buffer.peek(skipSpace(buffer, first + 1)) : -1;
    return second == '{' || second == ']' ? new JsonSplitter(buffer) : null;
  }

  /** The splitter that suits a request's body, which is known to be JSON. */
  static RecordSplitter ofBody(InputBuffer buffer) throws IOException {
    buffer.skipByteOrderMark();
    int first = skipSpace(buffer, 0);
    boolean values =
        buffer.peek(first) == '['
            || (buffer.peek(first) == '{'
                && (spansLines(buffer, first) || isOneLine(buffer, first)));
    return values ? new JsonSplitter(buffer) : new LineSplitter(buffer);
  }

  /** {@code curl -d} takes the line breaks out of JSON Lines. */
  private static boolean isOneLine(InputBuffer buffer, int from) {
    for (int at = buffer.start() + from; at < buffer.end(); at++) {
      if (buffer.bytes()[at] == '\n' || buffer.bytes()[at] == '\r') {
        return false;
      }
    }
    return true;
  }

  /** Whether the first object goes on in the next line, where JSON Lines would begin another. */
  private static boolean spansLines(InputBuffer buffer, int from) throws IOException {
    int last = 0;
    int at = from;
    for (int next; (next = buffer.peek(at)) != '\n' && next != '\r'; at++) {
      if (next == -1 || at > FARTHEST_LOOK) {
        return false;
      }
      last = next > ' ' ? next : last;
    }
    return last != '}' && buffer.peek(skipSpace(buffer, at)) != '{';
  }

  /** Passes over white space and comments. */
  private static int skipSpace(InputBuffer buffer, int from) throws IOException {
    boolean inComment = false;
    int at = from;
    for (int next; at < FARTHEST_LOOK && (next = buffer.peek(at)) != -1; at++) {
      inComment =
          (inComment || JsonChunkReader.beginsComment(next)) && next != '\n' && next != '\r';
      if (!inComment && !Character.isWhitespace(next)) {
        break;
      }
    }
    return at;
  }

  @Override
  public @Nullable RawRecord poll() {
    byte[] bytes = buffer.bytes();
    for (int at = buffer.start() + scanned; at < buffer.end(); at++) {
      byte next = bytes[at];
      if (inValue && endsBefore(next)) {
        return cut(at);
      }
      if (next == '\r' || (next == '\n' && previous != '\r')) {
        line++;
      }
      previous = next;
      if (!inValue && !begins(next)) {
        buffer.consumeTo(at + 1);
      } else if (endsWith(next)) {
        return cut(at + 1);
      }
    }
    scanned = buffer.end() - buffer.start();
    if (scanned > EventLimits.LARGEST_RECORD) {
      tooLong = true;
      buffer.consumeTo(buffer.end());
      scanned = 0;
    }
    return buffer.ended() ? remainder() : null;
  }

  private boolean begins(byte next) {
    if (inComment || JsonChunkReader.beginsComment(next)) {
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
    // A nested object must follow a colon. Otherwise the enclosing one was never closed.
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

  private RawRecord cut(int end) {
    RawRecord record =
        tooLong
            ? RawRecord.tooLarge(firstLine)
            : new RawRecord(buffer.bytes(), buffer.start(), end - buffer.start(), firstLine);
    buffer.consumeTo(end);
    scanned = depth = 0;
    inValue = inString = escaped = tooLong = false;
    return record;
  }

  private @Nullable RawRecord remainder() {
    boolean cutOff = openArrays > 0;
    openArrays = 0;
    if (inValue) {
      return cut(buffer.end());
    }
    // An array that never closes has lost its later elements. It is reported as one cut off.
    return cutOff ? new RawRecord(new byte[] {'{'}, 0, 1, line) : null;
  }
}
