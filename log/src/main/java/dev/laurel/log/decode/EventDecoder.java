package dev.laurel.log.decode;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.engine.event.Reason;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.EventSerde;
import org.jspecify.annotations.Nullable;

/**
 * Turns a value of the events topic, a single Avro object or JSON, into an event. Those with a
 * registry's id are for {@link LoggedSchemas}. Use one for a thread.
 */
public final class EventDecoder {
  private static final EventSerde SCHEMA = new EventSerde();

  private final AvroEvents avro = new AvroEvents();
  private final JsonEvents json = new JsonEvents();

  /**
   * The event in this value.
   *
   * @throws BadEventException for any value that is none, and nothing else
   */
  public Event decode(byte @Nullable [] value) {
    if (value == null) {
      throw new BadEventException(Reason.UNREADABLE, "The record has no value.");
    }
    if (value.length > EventLimits.LARGEST_RECORD) {
      throw EventLimits.recordTooLarge();
    }
    if (SCHEMA.matches(value)) {
      return EventLimits.check(avro.read(value, Encoding.SINGLE_OBJECT_HEADER));
    }
    if (Encoding.isSingleObject(value)) {
      throw new BadEventException(
          Reason.UNREADABLE, "Its Avro schema is not Laurel's. Write it with event.avsc.");
    }
    if (value.length > 0 && value[0] == 0) {
      throw new BadEventException(
          Reason.UNREADABLE,
          "It begins with a zero byte, but is not in a schema registry's wire format."
              + " Send that, Avro's single-object encoding, or plain JSON.");
    }
    return json.read(value, 0, value.length);
  }
}
