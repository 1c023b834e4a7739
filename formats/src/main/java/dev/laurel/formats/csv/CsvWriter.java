package dev.laurel.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.FloatIds;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.RecordWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes a header, then one line for each row, with cells as {@link CellSpelling} spells them. */
public final class CsvWriter implements RecordWriter {
  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private final Writer out;
  private final boolean[] isHolder;
  private final StringBuilder line = new StringBuilder();

  public CsvWriter(List<Field> fields, OutputStream out) throws IOException {
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    isHolder = new boolean[fields.size()];
    for (int i = 0; i < isHolder.length; i++) {
      isHolder[i] = CellSpelling.HOLDERS.contains(fields.get(i).path());
    }
    write(fields.stream().map(Field::path).toArray());
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    line.setLength(0);
    for (int i = 0; i < cells.length; i++) {
      Object value = cells[i];
      if (value != null) {
        String cell = CellSpelling.write(value);
        cell = isHolder[i] && FloatIds.looksWhole(cell) ? "'" + cell : cell;
        (needsQuotes(cell) ? QUOTED : CSVFormat.RFC4180).print(cell, line, i == 0);
      } else if (i > 0) {
        // Most cells of an export are empty, and the library takes a lock for each.
        line.append(',');
      }
    }
    out.append(line.append('\n'));
  }

  /** Beyond RFC 4180: what a reader might take for the separator, or trim from a bare cell. */
  private static boolean needsQuotes(String cell) {
    return cell.contains(";")
        || cell.contains("|")
        || cell.contains("\u00A0")
        || cell.contains("\uFEFF");
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
