package dev.laurel.log.decode;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventDraft;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.event.Utf8;
import dev.laurel.formats.row.Row;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.RegisteredSchema;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Makes events of the records of a topic that the game already has. For one thread. */
public final class ForeignEvents {
  private static final String KEY = "kafka.key";
  private static final String TIMESTAMP = "kafka.timestamp";
  private static final String HEADER = "kafka.header.";
  private static final String AVRO_NAME = "avro.name";

  private record KnownSchema(RegisteredEvents events, @Nullable String name) {}

  private final Layout layout;
  private final List<String> mapped;
  private final JsonEvents json;
  private final IntFunction<RegisteredSchema> registry;
  private final Map<Integer, KnownSchema> schemas = new HashMap<>();

  /** What {@code registry} throws passes through {@link #read}. */
  public ForeignEvents(Layout layout, IntFunction<RegisteredSchema> registry) {
    this.layout = layout;
    this.registry = registry;
    mapped = layout.columns();
    json = new JsonEvents(layout);
  }

  /** The row's line is the offset. The same record always gives the same event. */
  public Row read(ConsumerRecord<byte[], byte[]> record) {
    String place = record.topic() + "-" + record.partition();
    try {
      Event event = decode(record);
      if (event.id().equals(EventDraft.NO_ID)) {
        String id = place + ":" + record.offset();
        event = new Event(id, event.player(), event.type(), event.time(), event.attributes());
      }
      return new Row.Good(place, record.offset(), event, null);
    } catch (BadEventException bad) {
      return new Row.Bad(place, record.offset(), bad.problem());
    }
  }

  private Event decode(ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    if (Encoding.isSingleObject(value)) {
      throw new BadEventException(
          Reason.UNREADABLE, "It is Avro with no schema id, which no registry can explain.");
    }
    if (!Encoding.isRegistered(value)) {
      return json.read(value, 0, value.length, beside(record, null));
    }
    KnownSchema known = known(Encoding.schemaId(value));
    return known.events().read(value, beside(record, known.name()));
  }

  /** An unknown id is not remembered, since the registry may learn it. */
  private KnownSchema known(int id) {
    KnownSchema known = schemas.get(id);
    if (known == null) {
      RegisteredSchema schema = registry.apply(id);
      String name = schema instanceof RegisteredSchema.Avro avro ? avro.schema().getName() : null;
      known = new KnownSchema(new RegisteredEvents(schema, layout), name);
      if (!(schema instanceof RegisteredSchema.Unusable)) {
        schemas.put(id, known);
      }
    }
    return known;
  }

  /** The mapped fields that come from the record's key, timestamp, headers or schema name. */
  private Map<String, Object> beside(
      ConsumerRecord<byte[], byte[]> record, @Nullable String avroName) {
    var fields = new HashMap<String, Object>();
    for (String name : mapped) {
      Object value =
          switch (name) {
            case KEY -> text(name, record.key());
            case TIMESTAMP ->
                record.timestamp() < 0 ? null : Instant.ofEpochMilli(record.timestamp()).toString();
            case AVRO_NAME -> avroName;
            default -> name.startsWith(HEADER) ? header(name, record) : null;
          };
      if (value != null) {
        fields.put(name, value);
      }
    }
    return fields;
  }

  private static @Nullable String header(String name, ConsumerRecord<?, ?> record) {
    Header header = record.headers().lastHeader(name.substring(HEADER.length()));
    return header == null ? null : text(name, header.value());
  }

  private static @Nullable String text(String name, byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    try {
      return Utf8.decode(bytes, 0, bytes.length);
    } catch (BadEventException binary) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE, "`" + name + "` is not UTF-8 text. Map a field of the value.");
    }
  }
}
