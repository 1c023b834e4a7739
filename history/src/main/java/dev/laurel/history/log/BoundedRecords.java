package dev.laurel.history.log;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.outcome.Reason;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Reads Avro records of someone else's schema. Avro's own bounds are the stack and a share of the
 * heap, by which two instances could disagree about one record. For one thread.
 */
final class BoundedRecords extends GenericDatumReader<GenericRecord> {
  // A null or an empty record takes no bytes, so the value's length bounds nothing.
  private static final int MOST_VALUES = EventLimits.LARGEST_ATTRIBUTES;
  // A union and its branch are a level each.
  private static final int DEEPEST = 2 * (EventLimits.DEEPEST + 1);

  private int depth;
  private int values;

  BoundedRecords(Schema schema) {
    super(schema, schema, new GenericData().setFastReaderEnabled(false));
  }

  /** The one record that fills the value from {@code start} on. */
  GenericRecord read(byte[] value, int start) {
    depth = 0;
    values = 0;
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(value, start, value.length - start, null);
    try {
      GenericRecord record = read(null, in);
      if (in.isEnd()) {
        return record;
      }
    } catch (BadEventException pastALimit) {
      throw pastALimit;
    } catch (IOException | RuntimeException | StackOverflowError damage) {
      // Refused below. The stack can end only in Avro's study of a schema that contains itself.
    }
    throw new BadEventException(
        Reason.UNREADABLE, "Its Avro is damaged, or is not of the schema that its id names.");
  }

  @Override
  protected @Nullable Object readWithoutConversion(
      @Nullable Object old, Schema expected, ResolvingDecoder in) throws IOException {
    if (++depth > DEEPEST) {
      throw EventLimits.tooDeep();
    }
    if (++values > MOST_VALUES
        || (expected.getType() == Schema.Type.FIXED
            && expected.getFixedSize() > EventLimits.LARGEST_RECORD)) {
      throw new BadEventException(
          Reason.TOO_LARGE, "It holds too many or too large values. Send less in one event.");
    }
    Object value = super.readWithoutConversion(old, expected, in);
    depth--;
    return value;
  }

  /** A schema may name a Java class for its strings, which is not this reader's to load. */
  @Override
  protected Class<?> findStringClass(Schema schema) {
    return String.class;
  }
}
