package dev.laurel.history.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** Writes a Parquet file to a stream, in zstd, holding one row group in memory. */
public final class ParquetWriter {
  private static final long GROUP_BYTES = 16 << 20;
  private static final int GROUP_ROWS = 1 << 19;
  // Rows differ in size by four orders of magnitude, so an estimate from the first would not do.
  private static final int ROWS_BETWEEN_CHECKS = 128;
  private static final ParquetProperties PROPERTIES =
      ParquetProperties.builder()
          .withMinRowCountForPageSizeCheck(ROWS_BETWEEN_CHECKS)
          .estimateRowCountForPageSizeCheck(false)
          .withSizeStatisticsEnabled(false)
          .withStatisticsTruncateLength(64)
          .build();

  private final MessageType schema;
  private final ParquetFileWriter file;
  private ColumnWriter[] columns;
  private ColumnChunkPageWriteStore pages;
  private ColumnWriteStore group;
  private int rows;

  public ParquetWriter(MessageType schema, OutputStream out) throws IOException {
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

  /** Where this row's values of a column go. Columns are numbered as the schema's leaves are. */
  public ColumnWriter column(int index) {
    return columns[index];
  }

  public void endRow() throws IOException {
    group.endRecord();
    rows++;
    if (rows % ROWS_BETWEEN_CHECKS == 0
        && (rows >= GROUP_ROWS || group.getBufferedSize() >= GROUP_BYTES)) {
      endGroup();
      beginGroup();
    }
  }

  /** Writes the footer, and leaves the stream open. */
  public void finish(Map<String, String> metadata) throws IOException {
    endGroup();
    file.end(metadata);
  }

  private void beginGroup() {
    pages =
        ColumnChunkPageWriteStore.builder()
            .withCompressorProvider(column -> Codecs.ZSTD)
            .withSchema(schema)
            .withAllocator(PROPERTIES.getAllocator())
            .build();
    group = PROPERTIES.newColumnWriteStore(schema, pages, pages);
    columns = schema.getColumns().stream().map(group::getColumnWriter).toArray(ColumnWriter[]::new);
    rows = 0;
  }

  private void endGroup() throws IOException {
    if (rows > 0) {
      file.startBlock(rows);
      group.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
    }
    group.close();
  }

  /** A stream as the library wants to see a file. */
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
