package dev.laurel.formats.csv;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.event.Utf8;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.input.InputBuffer;
import dev.laurel.formats.input.LineSplitter;
import dev.laurel.formats.input.RawRecord;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a CSV or TSV file as cells. A CSV library would let one unclosed quote swallow
 * the rows after it. Here only its own line is rejected.
 */
final class CsvReader {
  /** A row's cells or, if it has none, why not. */
  record CsvRow(
      long line, List<String> cells, Set<String> paddedInQuotes, @Nullable Problem problem) {
    CsvRow(long line, @Nullable Problem problem) {
      this(line, List.of(), Set.of(), problem);
    }
  }

  // Bounds the work that each unclosed quote can cause.
  private static final int MOST_LINES_IN_A_ROW = 1000;

  private final LineSplitter lines;

  private final Deque<RawRecord> again = new ArrayDeque<>();
  private final CsvHeader header;

  /** Reads up to and including the header. */
  CsvReader(String file, InputBuffer buffer, HeaderSearch search) throws IOException {
    if (buffer.startsWith('P', 'K', 3, 4)) {
      throw new BadFileException(
          file, "It is a workbook or a ZIP archive. Save it as CSV, or unpack it.");
    }

    lines = new LineSplitter(buffer);
    CsvHeader found = null;
    try {
      while (found == null) {
        RawRecord line = lines.take();
        found =
            line == null ? search.atEnd() : search.offer(line.tooLarge() ? "" : firstLine(line));
        if (line != null && found != null && found.headings().isEmpty()) {
          again.add(line);
        }
      }
    } catch (BadEventException notText) {
      throw new BadFileException(file, notText.problem().detail());
    }
    this.header = found;
  }

  long line() {
    return lines.line();
  }

  CsvHeader header() {
    return header;
  }

  /** Waits for the next row. Null at the end. */
  @Nullable CsvRow take() throws IOException {
    RawRecord line = nextLine();
    return line == null ? null : read(line);
  }

  /** The next row if its first line has arrived, or null. */
  @Nullable CsvRow poll() throws IOException {
    RawRecord line = again.isEmpty() ? lines.poll() : again.remove();
    return line == null ? null : read(line);
  }

  private @Nullable RawRecord nextLine() throws IOException {
    return again.isEmpty() ? lines.take() : again.remove();
  }

  private CsvRow read(RawRecord first) throws IOException {
    try {
      var row = new CellSplitter(header.separator());
      row.add(firstLine(first));
      if (row.isOpen()) {
        readQuotedLines(row, first.length());
      }
      List<String> cells = row.list();
      if (header.isFiller(cells)) {
        return new CsvRow(first.line(), null);
      }
      // People leave out empty cells at the end of a row, but a short last row without a line break
      // may be truncated.
      if (cells.size() < header.width() && lines.unfinished() && again.isEmpty()) {
        throw unreadable("The last row has too few cells and no line break. It may be cut off.");
      }
      if (!header.fits(cells)) {
        throw unreadable(
            "It has %d cells, but the header has %d. Put quotes around a value that holds `%s`."
                .formatted(cells.size(), header.width(), header.separator()));
      }
      return new CsvRow(first.line(), cells, row.paddedInQuotes(), null);
    } catch (BadEventException bad) {
      return new CsvRow(first.line(), bad.problem());
    }
  }

  private void readQuotedLines(CellSplitter row, int firstLength) throws IOException {
    var taken = new ArrayList<RawRecord>();
    long size = firstLength;
    while (row.isOpen() && !row.hasStrayQuote() && taken.size() < MOST_LINES_IN_A_ROW) {
      RawRecord line = nextLine();
      if (line == null) {
        break;
      }
      taken.add(line);
      size += line.length();
      if (size > EventLimits.LARGEST_RECORD) {
        break;
      }
      try {
        row.add(Utf8.decode(line.bytes(), line.offset(), line.length()));
      } catch (BadEventException reportedWhenReadAgain) {
        break;
      }
    }
    if (row.isOpen() || row.hasStrayQuote() || !header.fits(row.list())) {
      for (int i = taken.size() - 1; i >= 0; i--) {
        again.addFirst(taken.get(i));
      }
      throw unreadable("A quote is opened and never closed. Close it, or double it inside quotes.");
    }
  }

  /** Any row may have a byte order mark, where files were joined. */
  private static String firstLine(RawRecord line) {
    if (line.tooLarge()) {
      throw EventLimits.recordTooLarge();
    }
    int end = line.offset() + line.length();
    int start = Utf8.textStart(line.bytes(), line.offset(), end);
    return Utf8.decode(line.bytes(), start, end - start);
  }

  private static BadEventException unreadable(String detail) {
    return new BadEventException(Reason.UNREADABLE, detail);
  }
}
