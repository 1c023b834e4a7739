package dev.laurel.schemas;

import java.util.Map;

/** Writes and reads the records of {@link Topics#events}. */
public final class EventSerde extends RecordSerde<Event> {
  public EventSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  public EventSerde(Encoding encoding) {
    super(new Event(), encoding);
  }

  /**
   * One that encodes for this topic: under a registry's id, which it registers now, if the settings
   * have {@value SchemaRegistry#URL}, and else as single objects.
   *
   * @throws RegistryException if the registry does not answer, or refuses
   */
  public static EventSerde forTopic(Map<String, ?> settings, String topic) {
    SchemaRegistry registry = SchemaRegistry.in(settings);
    return new EventSerde(
        registry == null
            ? Encoding.SINGLE_OBJECT
            : registry.register(topic, Event.getClassSchema()));
  }
}
