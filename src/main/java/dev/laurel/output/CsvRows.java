package dev.laurel.output;

import static dev.laurel.history.format.csv.CellSpelling.looksLikeFormula;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** A header, then one row a record. A list or a map is one cell of JSON. */
final class CsvRows<T> implements Rows<T> {
  private final List<Column<T>> columns;
  private final CSVPrinter csv;

  CsvRows(List<Column<T>> columns, OutputStream out) throws IOException {
    this.columns = columns;
    this.csv =
        new CSVPrinter(
            new BufferedWriter(new OutputStreamWriter(out, UTF_8)),
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get());
    csv.printRecord(columns.stream().map(Column::name).toList());
  }

  @Override
  public void write(T record) throws IOException {
    for (Column<T> column : columns) {
      csv.print(cell(column.value().apply(record)));
    }
    csv.println();
  }

  private static String cell(@Nullable Object value) throws IOException {
    if (value == null) {
      return "";
    }
    if (value instanceof List<?> || value instanceof Map<?, ?>) {
      return Json.text(value);
    }
    if (value instanceof String text) {
      return looksLikeFormula(text) ? "'" + Text.inertLines(text) : Text.inertLines(text);
    }
    return Text.of(value);
  }

  @Override
  public void flush() throws IOException {
    csv.flush();
  }
}
