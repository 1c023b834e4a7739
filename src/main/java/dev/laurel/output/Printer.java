package dev.laurel.output;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Prints a stream of records as UTF-8, in bounded memory. Threads may share one. */
public final class Printer<T> implements AutoCloseable {
  private final Rows<T> rows;

  public Printer(Format format, List<Column<T>> columns, OutputStream out) {
    try {
      rows =
          switch (format) {
            case TABLE -> new TableRows<>(columns, out);
            case JSONL -> new JsonRows<>(columns, out);
            case CSV -> new CsvRows<>(columns, out);
          };
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The record may wait in a buffer until {@link #flush}. */
  public synchronized void print(T record) {
    try {
      rows.write(record);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public synchronized void flush() {
    try {
      rows.flush();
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
