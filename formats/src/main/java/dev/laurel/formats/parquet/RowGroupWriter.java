package dev.laurel.formats.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/**
 * Writes a Parquet file to a stream, in zstd, holding one row group in memory. Its columns are
 * single values or lists of them, in groups that are required.
 */
public final class RowGroupWriter {
  static final int PAGE_ROWS = 16_384;

  // Of all the columns together, before compression.
  private static final long PAGE_BYTES = 4 << 20;
  private static final long GROUP_BYTES = 32 << 20;
  private static final ParquetProperties PROPERTIES = ParquetProperties.builder().build();

  private final MessageType schema;
  private final ParquetFileWriter file;
  private ColumnChunk[] columns;
  private ColumnChunkPageWriteStore pages;
  private int pageRows;
  private long pageBytes;
  private int groupRows;
  private long groupBytes;

  public RowGroupWriter(MessageType schema, OutputStream out) throws IOException {
    this.schema = schema;
    file = fileWriter(new Streamed(out), schema);
    file.start();
    beginGroup();
  }

  /** Its other constructors name Hadoop's classes, which javac would need to choose this one. */
  private static ParquetFileWriter fileWriter(OutputFile out, MessageType schema)
      throws IOException {
    MethodType wanted =
        MethodType.methodType(
            void.class,
            OutputFile.class,
            MessageType.class,
            ParquetFileWriter.Mode.class,
            long.class,
            int.class,
            FileEncryptionProperties.class,
            ParquetProperties.class);
    try {
      return (ParquetFileWriter)
          MethodHandles.publicLookup()
              .findConstructor(ParquetFileWriter.class, wanted)
              .invoke(out, schema, ParquetFileWriter.Mode.CREATE, GROUP_BYTES, 0, null, PROPERTIES);
    } catch (Throwable failure) {
      throw new IOException("Cannot begin a Parquet file: " + failure, failure);
    }
  }

  /**
   * Gives this row a String, Number or Boolean, or a list of those, in a column. Columns are
   * numbered as the schema's leaves are. One that is given nothing is null.
   */
  public void set(int index, Object value) {
    ColumnChunk column = columns[index];
    if (value instanceof String || value instanceof Number || !(value instanceof List<?> list)) {
      column.begin(pageRows);
      pageBytes += column.add(value);
    } else if (list.isEmpty()) {
      column.emptyList(pageRows);
    } else {
      for (int i = 0; i < list.size(); i++) {
        if (i == 0) {
          column.begin(pageRows);
        } else {
          column.repeat(pageRows);
        }
        pageBytes += column.add(list.get(i));
      }
    }
  }

  public void endRow() throws IOException {
    if (++pageRows == PAGE_ROWS || pageBytes >= PAGE_BYTES) {
      endPage();
      if (groupBytes >= GROUP_BYTES) {
        endGroup();
        beginGroup();
      }
    }
  }

  /** Writes the footer, and leaves the stream open. */
  public void finish(Map<String, String> metadata) throws IOException {
    if (pageRows > 0) {
      endPage();
    }
    endGroup();
    file.end(metadata);
  }

  private void beginGroup() {
    pages =
        ColumnChunkPageWriteStore.builder()
            .withCompressorProvider(column -> PageCodecs.ZSTD)
            .withSchema(schema)
            .withAllocator(PROPERTIES.getAllocator())
            .build();
    columns =
        schema.getColumns().stream()
            .map(column -> new ColumnChunk(column, pages.getPageWriter(column)))
            .toArray(ColumnChunk[]::new);
    groupRows = 0;
    groupBytes = 0;
  }

  private void endPage() throws IOException {
    for (ColumnChunk column : columns) {
      column.endPage(pageRows);
    }
    groupRows += pageRows;
    groupBytes += pageBytes;
    pageRows = 0;
    pageBytes = 0;
  }

  private void endGroup() throws IOException {
    if (groupRows > 0) {
      for (ColumnChunk column : columns) {
        column.endGroup();
      }
      file.startBlock(groupRows);
      pages.flushToFileWriter(file);
      file.endBlock();
    }
  }

  /** Adapts a stream to the library's interface for files. */
  private static final class Streamed extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;

    Streamed(OutputStream out) {
      this.out = new BufferedOutputStream(out, 64 * 1024);
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int one) throws IOException {
      out.write(one);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      out.flush();
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
