package dev.laurel.history.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.history.format.row.Field;
import dev.laurel.history.format.row.RecordWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A header, then one line to a row. */
public final class CsvWriter implements RecordWriter {
  // Also what a reader would drop around a bare cell, or might take for the separator.
  private static final String QUOTED = "\",;| \u00A0\uFEFF";

  private final Writer out;
  private final StringBuilder line = new StringBuilder();

  public CsvWriter(List<Field> fields, OutputStream out) throws IOException {
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 64 * 1024);
    write(fields.stream().map(Field::path).toArray());
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    line.setLength(0);
    for (Object value : cells) {
      if (value != null) {
        String cell = CellSpelling.write(value);
        line.append(needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
      }
      line.append(',');
    }
    line.setCharAt(line.length() - 1, '\n');
    out.append(line);
  }

  private static boolean needsQuotes(String cell) {
    for (int i = 0; i < QUOTED.length(); i++) {
      if (cell.indexOf(QUOTED.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
