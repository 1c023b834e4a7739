package dev.laurel.formats.parquet;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** One column of one row group, a page at a time, so that memory does not follow a group's size. */
final class ColumnPages implements PageReader {
  private static final int LARGEST_PAGE = 256 << 20;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record CompressedPage(PageHeader header, byte[] packed) {}

  private final ColumnMetaData column;
  private final InputStream in;
  private @Nullable DictionaryPage dictionary;
  private @Nullable CompressedPage ahead;

  ColumnPages(FileChannel file, ColumnMetaData column) throws IOException {
    this.column = column;
    long data = column.getData_page_offset();
    long words = column.getDictionary_page_offset();
    in = new BufferedInputStream(from(file, words > 0 && words < data ? words : data), 1024);
    CompressedPage first = take();
    DictionaryPageHeader header = first.header().getDictionary_page_header();
    if (header == null) {
      ahead = first;
    } else if (header.getNum_values() > first.header().getUncompressed_page_size()) {
      throw new IOException("A dictionary has more values than bytes.");
    } else {
      dictionary =
          new DictionaryPage(
              unpack(first, 0), header.getNum_values(), encoding(header.getEncoding()));
    }
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return column.getNum_values();
  }

  @Override
  public DataPage readPage() {
    try {
      while (true) {
        CompressedPage page = ahead == null ? take() : ahead;
        ahead = null;
        DataPageHeader first = page.header().getData_page_header();
        DataPageHeaderV2 second = page.header().getData_page_header_v2();
        if (first != null && first.getNum_values() > 0) {
          return page(page, first);
        }
        if (second != null && second.getNum_values() > 0) {
          return page(page, second);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private DataPage page(CompressedPage page, DataPageHeader header) throws IOException {
    return new DataPageV1(
        unpack(page, 0),
        header.getNum_values(),
        page.header().getUncompressed_page_size(),
        null,
        encoding(header.getRepetition_level_encoding()),
        encoding(header.getDefinition_level_encoding()),
        encoding(header.getEncoding()));
  }

  /** In the second version of a page, the levels come first and are never compressed. */
  private DataPage page(CompressedPage page, DataPageHeaderV2 header) throws IOException {
    int repetitions = header.getRepetition_levels_byte_length();
    int levels = repetitions + header.getDefinition_levels_byte_length();
    byte[] packed = page.packed();
    return DataPageV2.uncompressed(
        header.getNum_rows(),
        header.getNum_nulls(),
        header.getNum_values(),
        BytesInput.from(packed, 0, repetitions),
        BytesInput.from(packed, repetitions, levels - repetitions),
        encoding(header.getEncoding()),
        header.isIs_compressed()
            ? unpack(page, levels)
            : BytesInput.from(packed, levels, packed.length - levels),
        null);
  }

  private CompressedPage take() throws IOException {
    PageHeader header = Util.readPageHeader(in);
    if (Math.max(header.getCompressed_page_size(), header.getUncompressed_page_size())
        > LARGEST_PAGE) {
      throw new UnsupportedParquetException(
          "a page is larger than 256 MiB; write it in smaller row groups");
    }
    byte[] packed = in.readNBytes(header.getCompressed_page_size());
    var checksum = new CRC32();
    checksum.update(packed);
    if (header.isSetCrc() && header.getCrc() != (int) checksum.getValue()) {
      throw new IOException("A page does not match its checksum.");
    }
    return new CompressedPage(header, packed);
  }

  private BytesInput unpack(CompressedPage page, int from) throws IOException {
    byte[] packed = page.packed();
    return BytesInput.from(
        PageCodecs.unpack(
            column.getCodec(),
            from == 0 ? packed : Arrays.copyOfRange(packed, from, packed.length),
            page.header().getUncompressed_page_size() - from));
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding written) {
    return Encoding.valueOf(written.name());
  }

  /** The file from a position on, without moving the channel that the other columns share. */
  static InputStream from(FileChannel file, long start) {
    return new InputStream() {
      private long position = start;

      @Override
      public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = file.read(ByteBuffer.wrap(into, offset, length), position);
        position += Math.max(count, 0);
        return count;
      }
    };
  }
}
