package dev.laurel.output;

import dev.laurel.formats.csv.CsvWriter;
import dev.laurel.formats.json.JsonLinesWriter;
import dev.laurel.formats.parquet.ParquetWriter;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints a stream of records as UTF-8, in bounded memory. Threads may share one. */
public final class Printer<T> implements AutoCloseable {
  private final Function<T, @Nullable Object[]> cells;
  private final boolean flushes;
  private final RecordWriter rows;

  /** A Parquet file, which is whole once this is closed. */
  public static <T> Printer<T> parquet(ColumnSchema<T> schema, OutputStream out) {
    try {
      return new Printer<>(schema, out);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Printer(ColumnSchema<T> schema, OutputStream out) throws IOException {
    cells = schema::cells;
    rows = new ParquetWriter(schema, out);
    flushes = false;
  }

  public Printer(Format format, List<OutputColumn<T>> columns, OutputStream out) {
    List<OutputColumn<T>> shown =
        columns.stream().filter(column -> column.inTable() || format != Format.TABLE).toList();
    cells = record -> OutputColumn.values(shown, record);
    flushes = true;
    List<Field> fields = new ColumnSchema<>("Record", columns).fields();
    try {
      rows =
          switch (format) {
            case TABLE -> new TableWriter(shown, out);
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
      rows.write(cells.apply(record));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public void flush() {
    if (flushes) {
      close();
    }
  }

  /** Flushes, and leaves the stream open. */
  @Override
  public synchronized void close() {
    try {
      rows.finish();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
