package dev.laurel.history.format.avro;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.history.format.row.ChunkReader;
import dev.laurel.history.format.row.NestedRow;
import dev.laurel.history.format.row.NestedRowEvents;
import dev.laurel.history.format.row.RowBatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.SystemLimitException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** An Avro container file, of Laurel's schema or any other whose records hold the envelope. */
public final class AvroChunkReader implements ChunkReader {
  private final String file;
  private final Layout layout;
  private final AvroBlocks blocks;
  private final DataFileStream<?> container;
  private final AvroRowReader rowReader;
  private BinaryDecoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private long taken;
  private long leftInBlock;
  private @Nullable IOException damage;

  public AvroChunkReader(String file, InputStream in, Layout layout) throws IOException {
    this.file = file;
    this.layout = layout;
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
  public @Nullable Supplier<RowBatch> next() throws IOException {
    long first = taken + 1;
    var chunk = new ArrayList<NestedRow>();
    try {
      // A chunk stops at the end of a block, so as not to wait for a stream to send the next.
      if (damage == null && leftInBlock == 0) {
        openBlock();
      }
      for (long size = 0;
          damage == null
              && leftInBlock > 0
              && chunk.size() < MOST_ROWS
              && size < NestedRow.CHUNK_SIZE;
          leftInBlock--) {
        NestedRow row = rowReader.read(block);
        size += row.size();
        chunk.add(row);
        taken++;
      }
    } catch (IOException | RuntimeException | OutOfMemoryError | NoClassDefFoundError failure) {
      damage = describe(failure);
    }
    IOException cause = damage == null ? blocks.damage() : damage;
    if (chunk.isEmpty() && cause != null) {
      throw cause;
    }
    return chunk.isEmpty() ? null : () -> NestedRowEvents.batch(file, layout, chunk, first);
  }

  /** Has Avro find and decompress the next block. Does nothing at the end of the file. */
  private void openBlock() throws IOException {
    if (!block.isEnd()) {
      throw new IOException("A block holds more than its records.");
    }
    if (!container.hasNext()) {
      // hasNext is also false if a codec runs past the end of a damaged block.
      if (taken != blocks.records()) {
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

  @Override
  public long line() {
    return taken + 1;
  }

  private IOException describe(Throwable failure) {
    if (failure instanceof NoClassDefFoundError) {
      return new IOException(
          "its codec " + container.getMetaString("avro.codec") + " is not supported; use deflate",
          failure);
    }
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
