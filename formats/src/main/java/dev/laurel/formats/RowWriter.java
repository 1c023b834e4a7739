package dev.laurel.formats;

import dev.laurel.formats.row.RecordWriter;
import dev.laurel.formats.row.RowSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes one file's rows. */
public final class RowWriter<T> {
  private final RowSchema<T> shape;
  private final RecordWriter sheet;
  private long rows;

  public RowWriter(FileFormat format, RowSchema<T> shape, OutputStream out) throws IOException {
    this.shape = shape;
    sheet = format.open(shape, out);
  }

  public void write(T row) {
    try {
      sheet.write(shape.cells(row));
      rows++;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Returns how many rows were written, and leaves the stream open. */
  public long finish() throws IOException {
    sheet.finish();
    return rows;
  }
}
