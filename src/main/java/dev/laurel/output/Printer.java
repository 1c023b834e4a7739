package dev.laurel.output;

import dev.laurel.formats.csv.CsvWriter;
import dev.laurel.formats.json.JsonLinesWriter;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Prints a stream of records as UTF-8, in bounded memory. Threads may share one. */
public final class Printer<T> implements AutoCloseable {
  private final List<OutputColumn<T>> columns;
  private final RecordWriter rows;

  public Printer(Format format, List<OutputColumn<T>> columns, OutputStream out) {
    this.columns =
        columns.stream().filter(column -> column.inTable() || format != Format.TABLE).toList();
    List<Field> fields = new ColumnSchema<>("Record", columns).fields();
    try {
      rows =
          switch (format) {
            case TABLE -> new TableWriter(this.columns, out);
            case JSONL -> new JsonLinesWriter(fields, out);
            case CSV -> new CsvWriter(fields, out);
          };
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The record may wait in a buffer until {@link #flush}. */
  public synchronized void print(T record) {
    try {
      rows.write(OutputColumn.values(columns, record));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public synchronized void flush() {
    try {
      rows.finish();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Flushes, and leaves the stream open. */
  @Override
  public void close() {
    flush();
  }
}
