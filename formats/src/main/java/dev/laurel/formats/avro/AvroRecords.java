package dev.laurel.formats.avro;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.row.NestedRow;
import dev.laurel.formats.row.NestedRowEvents;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Turns single Avro records of any schema into events, by the rules for files. For one thread. */
public final class AvroRecords {
  private final AvroRowReader rowReader;
  private final NestedRowEvents events;

  public AvroRecords(Schema schema, Layout layout) {
    rowReader = new AvroRowReader(schema, false);
    events = new NestedRowEvents(layout);
  }

  /**
   * The event in the one record that fills the value from {@code start} on, or a BadEventException.
   * By a file's layout, its id may be EventDraft.NO_ID.
   *
   * @param beside further top-level fields
   */
  public Event read(byte[] value, int start, Map<String, Object> beside) {
    var fields = new LinkedHashMap<Object, Object>(record(value, start).fieldsOrThrow());
    fields.putAll(beside);
    return events.read(fields);
  }

  private NestedRow record(byte[] value, int start) {
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(value, start, value.length - start, null);
    try {
      NestedRow record = rowReader.read(in);
      if (in.isEnd()) {
        return record;
      }
    } catch (BadEventException pastALimit) {
      throw pastALimit;
    } catch (IOException | RuntimeException damage) {
      // Refused below.
    }
    throw new BadEventException(
        Reason.UNREADABLE, "Its Avro is damaged, or is not of the schema that its id names.");
  }
}
