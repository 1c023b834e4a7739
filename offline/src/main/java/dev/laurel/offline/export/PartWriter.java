package dev.laurel.offline.export;

import dev.laurel.formats.FileFormat;
import dev.laurel.formats.RowWriter;
import dev.laurel.formats.row.RowSchema;
import dev.laurel.offline.export.Manifest.Part;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** One file of a folder, while it is written. */
final class PartWriter<T> implements AutoCloseable {
  private final Part begun;
  private final Path file;
  private final OutputStream out;
  private final RowWriter<T> writer;
  private long to;
  private long digest;
  private long rows;

  PartWriter(Part begun, Path file, FileFormat format, RowSchema<T> shape) throws IOException {
    this.begun = begun;
    this.file = file;
    to = begun.to();
    out = Files.newOutputStream(file);
    writer = new RowWriter<>(format, shape, out);
  }

  Part begun() {
    return begun;
  }

  long rows() {
    return rows;
  }

  void write(ExportSource.Item<T> item) {
    writer.write(item.row());
    to = Math.max(to, item.offset() + 1);
    digest = Part.digest(digest, item);
    rows++;
  }

  Part finish() throws IOException {
    writer.finish();
    out.close();
    ExportFolder.force(file);
    return new Part(begun.partition(), begun.from(), to, digest);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
