package dev.laurel.history.format.parquet;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.laurel.engine.event.Layout;
import dev.laurel.history.format.row.ChunkReader;
import dev.laurel.history.format.row.NestedRow;
import dev.laurel.history.format.row.NestedRowEvents;
import dev.laurel.history.format.row.RowBatch;
import dev.laurel.history.format.row.RowCheck;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A Parquet file, of any schema whose rows hold the envelope. */
public final class ParquetChunkReader implements ChunkReader {
  private final String name;
  private final Layout layout;
  private final boolean inPlace;
  private final FileChannel file;
  private final ParquetReader rows;
  private long taken;
  private @Nullable IOException damage;

  /**
   * A Parquet file is read from its end, so a stream is first copied to a temporary file.
   *
   * @param path where the same bytes lie as a file, if they do
   */
  public ParquetChunkReader(String name, @Nullable Path path, InputStream in, Layout layout)
      throws IOException {
    this.name = name;
    this.layout = layout;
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
  public @Nullable Supplier<RowBatch> next() throws IOException {
    long first = taken + 1;
    var chunk = new ArrayList<NestedRow>();
    long size = 0;
    try {
      for (Map<?, ?> row;
          damage == null
              && chunk.size() < MOST_ROWS
              && size < NestedRow.CHUNK_SIZE
              && (row = rows.next()) != null; ) {
        RowCheck measured = rows.rowCheck();
        size += measured.size();
        chunk.add(new NestedRow(row, measured.size(), measured.problem()));
        taken++;
      }
    } catch (IOException failure) {
      damage = failure;
    }
    if (chunk.isEmpty() && damage != null) {
      throw damage;
    }
    return chunk.isEmpty() ? null : () -> NestedRowEvents.batch(name, layout, chunk, first);
  }

  @Override
  public long line() {
    return taken + 1;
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
