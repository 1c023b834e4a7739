package dev.laurel.log.decode;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.avro.AvroRecords;
import dev.laurel.log.command.Encodings;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.RegisteredSchema;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.avro.Schema;

/** Turns the values of one registered schema into events. For one thread. */
final class RegisteredEvents {
  private static final int START = Encoding.REGISTERED_HEADER;
  private static final String LAURELS =
      Encodings.fingerprint(dev.laurel.schemas.Event.getClassSchema());

  private final BiFunction<byte[], Map<String, Object>, Event> reader;

  RegisteredEvents(RegisteredSchema registered, Layout layout) {
    if (registered instanceof RegisteredSchema.Avro avro) {
      reader = avro(avro.schema(), layout);
    } else if (registered instanceof RegisteredSchema.Unusable unusable) {
      reader =
          (value, beside) -> {
            throw new BadEventException(Reason.UNREADABLE, unusable.why());
          };
    } else {
      var json = new JsonEvents(layout);
      reader = (value, beside) -> json.read(value, START, value.length - START, beside);
    }
  }

  private static BiFunction<byte[], Map<String, Object>, Event> avro(Schema schema, Layout layout) {
    if (layout.equals(Layout.TOPIC) && Encodings.fingerprint(schema).equals(LAURELS)) {
      var direct = new AvroEvents();
      return (value, beside) -> EventLimits.check(direct.read(value, START));
    }
    var records = new AvroRecords(schema, layout);
    return (value, beside) -> records.read(value, START, beside);
  }

  /**
   * The event in this value.
   *
   * @param beside fields that the layout may name and the value does not hold
   * @throws BadEventException if it is none
   */
  Event read(byte[] value, Map<String, Object> beside) {
    if (value.length > EventLimits.LARGEST_RECORD) {
      throw EventLimits.recordTooLarge();
    }
    try {
      return reader.apply(value, beside);
    } catch (BadEventException bad) {
      throw bad;
    } catch (RuntimeException outOfRange) {
      throw new BadEventException(
          Reason.UNREADABLE, "A value in it does not fit its logical type in the schema.");
    }
  }
}
