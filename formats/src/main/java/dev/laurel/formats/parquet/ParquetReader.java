package dev.laurel.formats.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.laurel.engine.event.EventLimits;
import dev.laurel.formats.row.NestedRow;
import dev.laurel.formats.row.RowCheck;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a Parquet file as maps and lists of the values that {@link ValueConverter}
 * gives. The library decodes and assembles them. Only its page reader, which needs Hadoop, is
 * replaced.
 */
public final class ParquetReader {
  private static final int TAIL = 8;
  private static final int MOST_COLUMNS = 2000;

  // A list takes two levels. The library's work for a column grows with the cube of its depth.
  private static final int DEEPEST = 2 * EventLimits.DEEPEST;

  private record RowGroupPages(Map<ColumnDescriptor, PageReader> columns, long rows)
      implements PageReadStore {
    @Override
    public PageReader getPageReader(ColumnDescriptor column) {
      return requireNonNull(columns.get(column));
    }

    @Override
    public long getRowCount() {
      return rows;
    }
  }

  private final RowCheck rowCheck = new RowCheck();
  private final FileChannel file;
  private final MessageType schema;
  private final MessageColumnIO columns;
  private final GroupAssembler.Root root;
  private final Iterator<RowGroup> groups;
  private @Nullable RecordReader<Map<?, ?>> group;
  private long leftInGroup;
  private long position;

  /** Reads the footer. The caller closes the file. */
  public ParquetReader(FileChannel file) throws IOException {
    this.file = file;
    long start = footerStart(file);
    try {
      FileMetaData footer =
          Util.readFileMetaData(new BufferedInputStream(ColumnPages.from(file, start)));
      for (RowGroup rows : footer.getRow_groups()) {
        for (var column : rows.getColumns()) {
          if (column.isSetMeta_data()) {
            PageCodecs.requireSupported(column.getMeta_data().getCodec());
          }
        }
      }
      groups = footer.getRow_groups().iterator();
      footer.setRow_groups(List.of());
      schema =
          new ParquetMetadataConverter().fromParquetMetadata(footer).getFileMetaData().getSchema();
      if (schema.getColumns().isEmpty() || schema.getColumns().size() > MOST_COLUMNS) {
        throw new UnsupportedParquetException(
            "it has no columns, or more than 2,000; keep those of the events");
      }
      if (schema.getPaths().stream().anyMatch(path -> path.length > DEEPEST)) {
        throw new UnsupportedParquetException("a column is nested more than 64 deep; flatten it");
      }
      root = new GroupAssembler.Root(schema, rowCheck);
      columns = new ColumnIOFactory(footer.getCreated_by()).getColumnIO(schema);
    } catch (IOException | RuntimeException | VirtualMachineError failure) {
      throw describe(failure, "its Parquet footer is damaged");
    }
  }

  private static long footerStart(FileChannel file) throws IOException {
    long tailStart = file.size() - TAIL;
    byte[] tail = ColumnPages.from(file, Math.max(0, tailStart)).readNBytes(TAIL);
    if (tailStart < 4 || !new String(tail, ISO_8859_1).endsWith("PAR1")) {
      throw new EOFException();
    }
    return tailStart - ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }

  /** The next row, or null at the end. */
  public @Nullable NestedRow next() throws IOException {
    try {
      while (group == null || leftInGroup <= 0) {
        if (!groups.hasNext()) {
          return null;
        }
        open(groups.next());
      }
      leftInGroup--;
      rowCheck.clear();
      return rowCheck.finish(group.read());
    } catch (IOException | RuntimeException | VirtualMachineError failure) {
      // The library allocates whatever a damaged length says.
      throw describe(failure, "its Parquet data is damaged");
    }
  }

  /** About how many of the file's bytes have been read. */
  long position() {
    return position;
  }

  private void open(RowGroup next) throws IOException {
    leftInGroup = next.getNum_rows();
    if (leftInGroup <= 0) {
      return;
    }
    var pages = new HashMap<ColumnDescriptor, PageReader>();
    for (ColumnDescriptor column : schema.getColumns()) {
      ColumnMetaData chunk = next.getColumns().get(pages.size()).getMeta_data();
      if (chunk.getNum_values() < leftInGroup) {
        // The library would repeat the column's last value.
        throw new IOException("A column has fewer values than its group has rows.");
      }
      position = chunk.getData_page_offset();
      pages.put(column, new ColumnPages(file, chunk));
    }
    group = columns.getRecordReader(new RowGroupPages(pages, leftInGroup), root);
  }

  private static IOException describe(Throwable failure, String otherwise) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnsupportedParquetException unsupported) {
        return unsupported;
      }
    }
    return new IOException(
        failure instanceof OutOfMemoryError
            ? otherwise + ", or its pages need a larger heap"
            : otherwise,
        failure);
  }
}
