package dev.laurel.formats.avro;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.row.NestedChunkReader;
import dev.laurel.formats.row.NestedRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.SystemLimitException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** An Avro container file, of Laurel's schema or any other whose records hold the envelope. */
public final class AvroChunkReader extends NestedChunkReader {

  private final AvroBlocks blocks;
  private final DataFileStream<?> container;
  private final AvroRowReader rowReader;
  private BinaryDecoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);

  private long leftInBlock;

  public AvroChunkReader(String file, InputStream in, Layout layout) throws IOException {
    super(file, layout);

    this.blocks = new AvroBlocks(in);
    try {
      this.container = new DataFileStream<>(blocks, new GenericDatumReader<>());
    } catch (RuntimeException | StackOverflowError unsupported) {
      throw new IOException(
          "its Avro header is damaged or unknown (" + unsupported.getMessage() + ")", unsupported);
    }
    if (container.getSchema().getType() != Schema.Type.RECORD) {
      throw new BadFileException(file, "Its Avro schema is not a record, so it holds no events.");
    }
    rowReader = new AvroRowReader(container.getSchema(), true);
  }

  @Override
  protected @Nullable NestedRow read(boolean mayWait) throws IOException {
    try {
      if (leftInBlock == 0 && mayWait) {
        openBlock();
      }
      if (leftInBlock > 0) {
        leftInBlock--;
        return rowReader.read(block);
      }
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      throw describe(failure);
    }
    IOException truncation = mayWait ? blocks.damage() : null;
    if (truncation != null) {
      throw truncation;
    }
    return null;
  }

  /** Has Avro find and decompress the next block. Does nothing at the end of the file. */
  private void openBlock() throws IOException {
    if (!block.isEnd()) {
      throw new IOException("A block holds more than its records.");
    }
    if (!container.hasNext()) {
      // hasNext is also false if a codec runs past the end of a damaged block.
      if (line() - 1 != blocks.records()) {
        throw new IOException("A block cannot be unpacked.");
      }
      return;
    }
    ByteBuffer bytes = container.nextBlock();
    if (container.getBlockCount() < 0 || container.getBlockCount() > bytes.remaining()) {
      throw new IOException("A block has more records than bytes.");
    }
    leftInBlock = container.getBlockCount();
    int start = bytes.arrayOffset() + bytes.position();
    block = DecoderFactory.get().binaryDecoder(bytes.array(), start, bytes.remaining(), block);
  }

  private IOException describe(Throwable failure) {

    if (failure instanceof BadEventException) {
      return new IOException("a row has over 4 million values, or is nested without end", failure);
    }
    if (failure instanceof SystemLimitException || failure instanceof OutOfMemoryError) {
      return new IOException(
          "an Avro block is damaged, or too large to unpack; write smaller ones", failure);
    }
    return new IOException("its Avro data is damaged", failure);
  }
}
