package dev.laurel.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

class PageCodecsTest {
  private static final byte[] HALF = "kill,kill,kill,kill,kill,kill,".getBytes(UTF_8);
  private static final byte[] BLOCK = LZ4Factory.safeInstance().fastCompressor().compress(HALF);

  @Test
  void legacyLz4IsReadAsHadoopAndAsEarlyArrowWroteIt() throws IOException {
    ByteBuffer framed = ByteBuffer.allocate(2 * (8 + BLOCK.length));
    for (int block = 0; block < 2; block++) {
      framed.putInt(HALF.length).putInt(BLOCK.length).put(BLOCK);
    }

    assertThat(PageCodecs.unpack(CompressionCodec.LZ4, framed.array(), 2 * HALF.length))
        .asString(UTF_8)
        .isEqualTo("kill,".repeat(12));
    assertThat(PageCodecs.unpack(CompressionCodec.LZ4, BLOCK, HALF.length)).isEqualTo(HALF);
  }

  @Test
  void codecThatIsNotReadIsNamed() {
    assertThatThrownBy(() -> PageCodecs.requireSupported(CompressionCodec.LZO))
        .hasMessageContaining("codec LZO is not supported");
  }
}
