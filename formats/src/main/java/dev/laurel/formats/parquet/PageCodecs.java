package dev.laurel.formats.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.laurel.formats.input.GzipInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses pages with the libraries that Kafka brings, as parquet-java's codecs need Hadoop. */
final class PageCodecs {
  static final BytesInputCompressor ZSTD =
      new BytesInputCompressor() {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
          var plain = new ByteArrayOutputStream((int) page.size());
          page.writeAllTo(plain);
          return BytesInput.from(Zstd.compress(plain.toByteArray(), 1));
        }

        @Override
        public CompressionCodecName getCodecName() {
          return CompressionCodecName.ZSTD;
        }

        @Override
        public void release() {}
      };

  /** A larger page is read as a stream, so that a damaged header cannot cause a huge allocation. */
  private static final int LARGEST_ALLOCATED_AHEAD = 8 << 20;

  /** Snappy and LZ4 cannot unpack to more than this many times their size. */
  private static final long BEST_RATIO = 256;

  private PageCodecs() {}

  static byte[] unpack(CompressionCodec codec, byte[] packed, int size) throws IOException {
    if (size == 0) {
      return new byte[0];
    }
    boolean possible = size <= BEST_RATIO * packed.length;
    byte[] plain =
        switch (codec) {
          case UNCOMPRESSED -> packed;
          case ZSTD ->
              size <= LARGEST_ALLOCATED_AHEAD
                  ? Zstd.decompress(packed, size)
                  : drain(new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(packed)), size);
          case SNAPPY ->
              possible && Snappy.uncompressedLength(packed) == size
                  ? Snappy.uncompress(packed)
                  : null;
          case LZ4_RAW ->
              possible
                  ? LZ4Factory.safeInstance().safeDecompressor().decompress(packed, size)
                  : null;
          case GZIP -> drain(new GzipInput(new ByteArrayInputStream(packed)), size);
          default ->
              throw new UnsupportedParquetException(
                  "its codec " + codec + " is not supported; use snappy, zstd or gzip");
        };
    if (plain == null || plain.length != size) {
      throw new IOException("A page is not of the size that its header gives.");
    }
    return plain;
  }

  private static byte[] drain(InputStream in, int size) throws IOException {
    try (in) {
      // One more, so that it reaches the checksum.
      return in.readNBytes(size + 1);
    }
  }
}
