package dev.laurel.formats.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.laurel.formats.input.GzipInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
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
          case LZ4 -> possible ? legacyLz4(packed, size) : null;
          case BROTLI -> drain(new BrotliInputStream(new ByteArrayInputStream(packed)), size);
          case GZIP -> drain(new GzipInput(new ByteArrayInputStream(packed)), size);
          case LZO -> throw unsupported(codec);
        };
    if (plain == null || plain.length != size) {
      throw new IOException("A page is not of the size that its header gives.");
    }
    return plain;
  }

  /** Lets a file be refused before its first row. */
  static void requireSupported(CompressionCodec codec) throws UnsupportedParquetException {
    if (codec == CompressionCodec.LZO) {
      throw unsupported(codec);
    }
  }

  private static UnsupportedParquetException unsupported(CompressionCodec codec) {
    return new UnsupportedParquetException(
        "its codec " + codec + " is not supported; use snappy, zstd or gzip");
  }

  /** Under this one name, Hadoop wrote blocks with their sizes, and early Arrow one bare block. */
  private static byte[] legacyLz4(byte[] packed, int size) {
    var lz4 = LZ4Factory.safeInstance().safeDecompressor();
    ByteBuffer in = ByteBuffer.wrap(packed);
    byte[] plain = new byte[size];
    int done = 0;
    try {
      while (in.hasRemaining()) {
        for (int end = done + in.getInt(); done < end; ) {
          int length = in.getInt();
          done += lz4.decompress(packed, in.position(), length, plain, done, end - done);
          in.position(in.position() + length);
        }
      }
    } catch (RuntimeException notInBlocks) {
      done = -1;
    }
    return done == size ? plain : lz4.decompress(packed, size);
  }

  private static byte[] drain(InputStream in, int size) throws IOException {
    try (in) {
      // One more, so that it reaches the checksum.
      return in.readNBytes(size + 1);
    }
  }
}
