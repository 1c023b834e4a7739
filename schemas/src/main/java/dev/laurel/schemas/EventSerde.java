package dev.laurel.schemas;

/** Writes and reads the Avro records of {@link Topics#events}. */
public final class EventSerde extends SingleObjectSerde<Event> {
  public EventSerde() {
    super(new Event());
  }
}
