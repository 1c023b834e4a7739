package dev.laurel.schemas;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Encodes the records of one schema with Avro's own writer. Threads may share one. */
final class AvroEncoder<T> extends SpecificDatumWriter<T> {
  private static final class Buffers {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);
  }

  // Allocating them costs more than writing a small record.
  private static final ThreadLocal<Buffers> REUSED = ThreadLocal.withInitial(Buffers::new);

  AvroEncoder(Schema schema, SpecificData model) {
    super(schema, model);
  }

  byte[] encode(byte[] header, T record) {
    Buffers buffers = REUSED.get();
    try {
      buffers.bytes.reset();
      buffers.out.writeFixed(header);
      write(record, buffers.out);
      buffers.out.flush();
      return buffers.bytes.toByteArray();
    } catch (IOException | RuntimeException unfit) {
      // Or the start of this record would come before the next one.
      REUSED.remove();
      throw new SerializationException(
          "The record does not fit its schema: " + unfit.getMessage(), unfit);
    }
  }

  /** Avro finds a union's branch by name, which is slow for something done for every attribute. */
  @Override
  protected int resolveUnion(Schema union, @Nullable Object value) {
    List<Schema> branches = union.getTypes();
    for (int i = 0; i < branches.size(); i++) {
      Schema.Type type = branches.get(i).getType();
      if ((type == Schema.Type.STRING && value instanceof String)
          || (type == Schema.Type.LONG && value instanceof Long)
          || (type == Schema.Type.DOUBLE && value instanceof Double)
          || (type == Schema.Type.NULL && value == null)) {
        return i;
      }
    }
    return super.resolveUnion(union, value);
  }
}
