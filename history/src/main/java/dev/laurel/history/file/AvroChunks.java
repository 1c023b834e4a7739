package dev.laurel.history.file;

import dev.laurel.engine.event.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** An Avro container file, of Laurel's schema or any other whose records hold the envelope. */
final class AvroChunks implements Chunks {
  private final String file;
  private final Layout layout;
  private final AvroBlocks blocks;
  private final DataFileStream<GenericRecord> records;
  private long taken;
  private long leftInBlock;
  private @Nullable IOException damage;

  AvroChunks(String file, InputStream in, Layout layout) throws IOException {
    this.file = file;
    this.layout = layout;
    this.blocks = new AvroBlocks(in);
    try {
      this.records = new DataFileStream<>(blocks, new GenericDatumReader<>());
    } catch (RuntimeException unsupported) {
      throw new IOException(
          "its Avro header is damaged or unknown (" + unsupported.getMessage() + ")", unsupported);
    }
    if (records.getSchema().getType() != Schema.Type.RECORD) {
      throw new BadFileException(file, "Its Avro schema is not a record, so it holds no events.");
    }
  }

  @Override
  public @Nullable Supplier<Batch> next() throws IOException {
    long first = taken + 1;
    var chunk = new ArrayList<GenericRecord>();
    try {
      // A chunk ends with its block, because the next may not have been written yet.
      while (damage == null
          && (chunk.isEmpty() || (leftInBlock > 0 && chunk.size() < MOST_ROWS))
          && records.hasNext()) {
        leftInBlock = (leftInBlock == 0 ? records.getBlockCount() : leftInBlock) - 1;
        chunk.add(records.next(null));
        taken++;
      }
    } catch (IOException | RuntimeException | VirtualMachineError | NoClassDefFoundError failure) {
      // Avro allocates whatever a damaged length says, and recurses as deep as the data goes.
      damage = describe(failure);
    }
    IOException cause = damage == null ? blocks.damage() : damage;
    if (chunk.isEmpty() && cause != null) {
      throw cause;
    }
    return chunk.isEmpty()
        ? null
        : () -> TreeEvents.batch(file, layout, chunk, first, AvroTrees::of);
  }

  @Override
  public long line() {
    return taken + 1;
  }

  private IOException describe(Throwable failure) {
    if (failure instanceof NoClassDefFoundError) {
      return new IOException(
          "its codec " + records.getMetaString("avro.codec") + " is not supported; use deflate",
          failure);
    }
    return new IOException("its Avro data is damaged or too deeply nested", failure);
  }
}
