package dev.laurel.schemas;

import java.util.Map;

/** Writes and reads the records of {@link Topics#events}. */
public final class EventSerde extends RecordSerde<Event> {
  /** Writes {@link Encoding#SINGLE_OBJECT}, unless it is configured with a registry. */
  public EventSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  /** Writes in this encoding. It still reads all of them. */
  public EventSerde(Encoding encoding) {
    super(new Event(), encoding);
  }

  /**
   * Returns a serde for this topic. If the settings have {@value SchemaRegistry#URL}, it registers
   * the schema now and writes its id. Otherwise it writes single objects.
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
