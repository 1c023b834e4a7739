package dev.laurel.formats.csv;

import dev.laurel.engine.event.AttributeType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Splits one row of a table, which a quoted cell may carry over several lines. */
final class CellSplitter {
  private final char separator;
  private final List<String> cells = new ArrayList<>();
  private final StringBuilder quoted = new StringBuilder(0);
  private Set<String> paddedInQuotes = Set.of();
  private boolean open;
  private boolean strayQuote;

  CellSplitter(char separator) {
    this.separator = separator;
  }

  /** The cells of a row that is all on one line. */
  static List<String> of(String line, char separator) {
    var row = new CellSplitter(separator);
    row.add(line);
    return row.list();
  }

  /** Takes the row's next line. */
  void add(String line) {
    int at = 0;
    if (open) {
      quoted.append('\n');
      at = readQuoted(line, 0, -1);
    }
    while (at <= line.length()) {
      int start = skipSpace(line, at);
      if (line.startsWith("\"", start)) {
        open = true;
        at = readQuoted(line, start + 1, start);
      } else {
        at = readPlain(line, start);
      }
    }
  }

  /** Whether a quoted cell goes on in the next line. */
  boolean isOpen() {
    return open;
  }

  /**
   * Whether the quote that closes a multi-line cell is followed by more text, which shows that the
   * opening one was a mistake.
   */
  boolean hasStrayQuote() {
    return strayQuote;
  }

  /**
   * The quoted cells such as "1.10", which are likelier to be versions or codes than numbers. The
   * set holds those very cells, and not equal ones.
   */
  Set<String> paddedInQuotes() {
    return paddedInQuotes;
  }

  List<String> list() {
    return cells;
  }

  private int readPlain(String line, int start) {
    int found = line.indexOf(separator, start);
    int end = found < 0 ? line.length() : found;
    int last = end;
    while (last > start && isSpace(line.charAt(last - 1))) {
      last--;
    }
    cells.add(line.substring(start, last));
    return end + 1;
  }

  /** Returns where the next cell begins. {@code opening} is -1 if that was on an earlier line. */
  private int readQuoted(String line, int from, int opening) {
    int at = from;
    for (int quote; (quote = line.indexOf('"', at)) >= 0; at = quote + 2) {
      quoted.append(line, at, quote);
      if (!line.startsWith("\"", quote + 1)) {
        return close(line, skipSpace(line, quote + 1), opening);
      }
      quoted.append('"');
    }
    quoted.append(line, at, line.length());
    return line.length() + 1;
  }

  private int close(String line, int after, int opening) {
    String text = quoted.toString();
    quoted.setLength(0);
    open = false;
    if (after == line.length() || line.charAt(after) == separator) {
      cells.add(text);
      if (AttributeType.isPadded(text)) {
        paddedInQuotes =
            paddedInQuotes.isEmpty()
                ? Collections.newSetFromMap(new IdentityHashMap<>())
                : paddedInQuotes;
        paddedInQuotes.add(text);
      }
      return after + 1;
    }
    strayQuote |= opening < 0;
    // As in: "Big" Joe. The quotes are part of the text.
    return readPlain(line, Math.max(opening, 0));
  }

  private int skipSpace(String line, int from) {
    int at = from;
    while (at < line.length() && line.charAt(at) != separator && isSpace(line.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\u00A0';
  }
}
