package dev.laurel.history.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells a file's format from how it begins, since a stream has no name and names mislead. */
final class Formats {
  private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(nd)?jsonl?(\\.gz)?");
  private static final int FARTHEST_LOOK = 64 * 1024;

  private Formats() {}

  static Chunks open(Input input, InputStream in, ReadingRules rules) throws IOException {
    var raw = new Window(in);
    Window window = unpack(raw);
    String file = input.name();
    // A table's first heading may begin with these letters too, but not go on with a page header.
    if (window.startsWith('P', 'A', 'R', '1') && window.peek(4) < ' ') {
      Path same = window == raw ? input.file() : null;
      return new ParquetChunks(file, same, window.rest(), rules.layout());
    }
    if (window.startsWith('O', 'b', 'j', 1)) {
      return new AvroChunks(file, window.rest(), rules.layout());
    }
    requireText(file, window);
    int first = skipSpace(window, 0);
    int second = window.peek(first) == -1 ? first : skipSpace(window, first + 1);
    if (window.peek(first) == '[' && (window.peek(second) == '{' || window.peek(second) == ']')) {
      return new JsonChunks(file, new JsonValues(window), rules.layout());
    }
    if (window.peek(first) == '{' && spansLines(window, first)) {
      return new JsonChunks(file, new JsonValues(window), rules.layout());
    }
    // A first line that is broken does not make JSON Lines a table.
    if (window.peek(first) == '{' || JSON_NAME.matcher(file).matches()) {
      return new JsonChunks(file, new Lines(window), rules.layout());
    }
    return new TableChunks(input, new Lines(window), rules);
  }

  static void requireText(String file, Window window) throws IOException {
    if (window.startsWith('P', 'K', 3, 4)) {
      throw new BadFileException(
          file, "It is a workbook or a ZIP archive. Save it as CSV, or unpack it.");
    }
    if (window.peek(0) >= 0xFE) {
      throw new BadFileException(file, BadFileException.NOT_UTF_8);
    }
  }

  /** The content, without compression or a byte order mark. */
  static Window unpack(Window raw) throws IOException {
    Window window = raw;
    if (window.startsWith(0x1F, 0x8B)) {
      window = new Window(new Gunzip(window.rest()));
    }
    window.skipByteOrderMark();
    return window;
  }

  /** Whether the first object goes on in the next line, where JSON Lines would begin another. */
  static boolean spansLines(Window window, int from) throws IOException {
    int last = 0;
    int at = from;
    for (int next; (next = window.peek(at)) != '\n' && next != '\r'; at++) {
      if (next == -1 || at > FARTHEST_LOOK) {
        return false;
      }
      last = next > ' ' ? next : last;
    }
    return last != '}' && window.peek(skipSpace(window, at)) != '{';
  }

  /** Passes over white space and comments. */
  static int skipSpace(Window window, int from) throws IOException {
    boolean inComment = false;
    int at = from;
    for (int next; at < FARTHEST_LOOK && (next = window.peek(at)) != -1; at++) {
      inComment = (inComment || JsonChunks.beginsComment(next)) && next != '\n' && next != '\r';
      if (!inComment && !Character.isWhitespace(next)) {
        break;
      }
    }
    return at;
  }
}
