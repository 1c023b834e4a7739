package dev.laurel.formats.parquet;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.laurel.engine.event.Layout;
import dev.laurel.formats.row.NestedChunkReader;
import dev.laurel.formats.row.NestedRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A Parquet file, of any schema whose rows hold the envelope. */
public final class ParquetChunkReader extends NestedChunkReader {

  private final boolean inPlace;
  private final FileChannel file;
  private final ParquetReader rows;

  /**
   * A Parquet file is read from its end, so a stream is first copied to a temporary file.
   *
   * @param path where the same bytes lie as a file, if they do
   */
  public ParquetChunkReader(String name, @Nullable Path path, InputStream in, Layout layout)
      throws IOException {
    super(name, layout);

    inPlace = path != null;
    file =
        path == null
            ? FileChannel.open(
                Files.createTempFile("laurel-", ".parquet"), READ, WRITE, DELETE_ON_CLOSE)
            : FileChannel.open(path);
    try {
      if (path == null) {
        in.transferTo(Channels.newOutputStream(file));
      }
      rows = new ParquetReader(file);
    } catch (IOException failure) {
      file.close();
      throw failure;
    }
  }

  @Override
  protected @Nullable NestedRow read(boolean mayWait) throws IOException {
    return rows.next();
  }

  @Override
  public long bytesReadDirectly() {
    return inPlace ? rows.position() : 0;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
