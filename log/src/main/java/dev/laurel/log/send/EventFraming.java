package dev.laurel.log.send;

import dev.laurel.log.command.Encodings;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.EventSerde;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;

/** Puts what Laurel appends to the events topic, its own records too, in the game's encoding. */
public final class EventFraming {
  private static final EventSerde EVENTS = new EventSerde();

  private EventFraming() {}

  /** It changes the header of events in single-object encoding, and passes on all else. */
  public static Serializer<byte[]> of(Encodings encodings) {
    return encodings.events() instanceof Encoding.Registered registered
        ? (topic, value) -> EVENTS.matches(value) ? registered.reframe(value) : value
        : new ByteArraySerializer();
  }
}
